set(suites checksum fault_injection frame inflate lattice markers netpbm png threshold)
add_suites(${suites})

add_library(image_support STATIC drawing.c png_encoder.c ../bench/families.c)
find_library(MATH_LIBRARY m)
target_link_libraries(image_support PUBLIC support $<$<BOOL:${MATH_LIBRARY}>:m>)
foreach(suite ${suites})
  target_link_libraries(test_image_${suite} PRIVATE image_support)
endforeach()
