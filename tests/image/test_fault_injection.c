/* Every allocation of every image stage fails in turn, and reads fail part-way. The harness checks
 * that nothing is leaked. */
#include "drawing.h"
#include "fault_injection.h"
#include "png_encoder.h"

#define MAZE                                                                                       \
    "# #######\n#       #\n####### #\n#   #   #\n# # # ###\n# #     #\n# #######\n#       "        \
    "#\n####### #\n"
#define MARKED_MAZE                                                                                \
    "#########\n#g      #\n####### #\n#   #   #\n# # # ###\n# #     #\n# #######\n#      "         \
    "r#\n#########\n"

static void inject_fault_at_each_call(const char *arguments, const String *file, Fault fault,
                                      const char *expected_message)
{
    for (size_t after = 0;; after += fault == FAULT_READ ? 1 + after / 8 : 1) {
        schedule_fault(fault, after);
        const CliResult result = run_cli_with_bytes(arguments, file->text, file->length);
        const bool was_injected = was_fault_injected();
        schedule_fault(FAULT_NONE, 0);
        if (!was_injected) {
            assert_int_equal(result.status, 0);
            assert_true(after > 0);
            return;
        }
        assert_contains(get_error_output(result), expected_message);
    }
}

/* Frees the file. */
static void inject_all_faults(const char *arguments, String *file)
{
    inject_fault_at_each_call(arguments, file, FAULT_ONE_ALLOCATION, "memory");
    inject_fault_at_each_call(arguments, file, FAULT_ALL_ALLOCATIONS, "memory");
    inject_fault_at_each_call(arguments, file, FAULT_READ, "cannot read");
    string_free(file);
}

/* Frees the image. */
static void inject_faults_into_image(const char *arguments, TestImage image)
{
    String file = encode_ppm(&image);
    free_image(&image);
    inject_all_faults(arguments, &file);
}

TEST(png_decoder_reports_faults)
{
    String file = begin_png((PngHeader){.width = 3, .height = 3, .bit_depth = 8});
    append_image_data(&file, "\0\1\xff\1\0\1\xff\1\0\1\xff\1", 12, 10);
    append_chunk(&file, "IEND", "", 0);
    inject_all_faults("-f length", &file);
}

TEST(marker_search_reports_faults)
{
    inject_faults_into_image("-f length", draw_grid(MARKED_MAZE, (Geometry){2, 9, 3, false}));
    TestImage blended = draw_grid(MARKED_MAZE, (Geometry){2.13, 9.31, 3, true});
    inject_faults_into_image("-f length", blended);
    inject_faults_into_image("-f maze --pixels",
                             draw_grid(MARKED_MAZE, (Geometry){1, 1, 3, false}));
}

TEST(lattice_search_reports_faults)
{
    inject_faults_into_image("-f length", draw_grid(MAZE, (Geometry){3, 3, 0, false}));
    inject_faults_into_image(
        "-f length", draw_grid("# #####\n#  #  #\n## ## #\n#    ##\n# ##  #\n#  ## #\n##### #\n",
                               (Geometry){5.4, 5.4, 2, true}));
}

TEST(frame_search_reports_faults)
{
    inject_faults_into_image(
        "-f length", draw_grid(" ##### \n#######\n##     \n## ####\n   ####\n#######\n ##### \n",
                               (Geometry){4, 4, 3, false}));
    TestImage image = draw_grid(MAZE, (Geometry){2, 14, 12, false});
    draw_line(&image, (Point){21, 3}, (Point){21, 14}, 2, BLACK);
    for (int x = 40; x < 60; x += 6) {
        draw_rect(&image, (Point){x, 12}, (Point){x + 1, 13}, WHITE);
    }
    inject_faults_into_image("-f length --pixels", image);
    TestImage page = draw_grid(MAZE, (Geometry){2, 8, 30, false});
    draw_rect(&page, (Point){0, 0}, (Point){page.width, 2}, BLACK);
    draw_rect(&page, (Point){0, 0}, (Point){2, page.height}, BLACK);
    draw_rect(&page, (Point){0, page.height - 2}, (Point){page.width, page.height}, BLACK);
    draw_rect(&page, (Point){page.width - 2, 0}, (Point){page.width, page.height}, BLACK);
    inject_faults_into_image("-f length", page);
}
