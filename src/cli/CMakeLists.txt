target_sources(mazesolve_command PRIVATE console.c main.c options.c platform.c run.c validate.c)
