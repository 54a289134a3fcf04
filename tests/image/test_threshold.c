/* The threshold between walls and open pixels, and the options that change it. */
#include "drawing.h"

#define SHOW "--pixels -f maze "

TEST(only_lightest_flat_level_is_open)
{
    assert_cli_output(SHOW, "P2 4 1 255 0 205 254 0", 0, "1 1 0 1\n");
    assert_cli_output(SHOW, "P2 5 1 255 0 205 254 255 0", 0, "1 1 0 0 1\n");
    assert_cli_output(SHOW, "P2 3 1 255 180 255 180", 0, "1 0 1\n");
    assert_cli_output(SHOW, "P2 3 1 255 240 255 240", 0, "1 0 1\n");
}

TEST(uniform_gray_is_split_at_mid_gray)
{
    assert_cli_output(SHOW, "P2 2 1 255 127 127", 0, "1 1\n");
    assert_cli_output(SHOW, "P2 2 1 255 128 128", 0, "0 0\n");
}

TEST(automatic_threshold_favors_walls)
{
    assert_cli_output(SHOW, "P2 12 1 255 0 2 4 0 200 250 255 253 255 255 255 0", 0,
                      "1 1 1 1 0 0 0 0 0 0 0 1\n");
    assert_cli_output(SHOW, "P2 12 1 255 0 2 4 0 135 250 255 253 255 255 255 0", 0,
                      "1 1 1 1 1 0 0 0 0 0 0 1\n");
}

TEST(gray_walls_survive_beside_black_frame)
{
    TestImage image = draw_grid("# #######\n#       #\n#------ #\n#       #\n# ------#\n#       "
                                "#\n#------ #\n#       #\n# #######\n",
                                (Geometry){3.2, 13.3, 2, false});
    replace_color(&image, 0xcdcdcd, 0xb4b4b4);
    image.is_antialiased = true;
    draw_line(&image, (Point){30, 3.3}, (Point){60, 3.6}, 3, BLACK);
    assert_image_output("-f length", &image, "15\n");
    free_image(&image);
}

TEST(explicit_threshold_is_inclusive)
{
    static const char ramp[] = "P2 5 1 255 0 100 101 255 0";
    assert_cli_output(SHOW "--threshold 100", ramp, 0, "1 1 0 0 1\n");
    assert_cli_output(SHOW "--threshold 0", ramp, 0, "1 0 0 0 1\n");
    assert_cli_output(SHOW "--threshold 255", ramp, 0, "1 1 1 1 1\n");
    assert_cli_output(SHOW "--threshold 100 --wall 0", ramp, 0, "0 0 1 1 0\n");
    assert_cli_output(SHOW "--threshold 255 --wall 0", ramp, 0, "0 0 0 0 0\n");
    assert_cli_output(SHOW "--threshold 255", "P1 2 1 10", 0, "1 1\n");
}

TEST(wall_and_open_options_apply_to_dark_as_1_and_light_as_0)
{
    static const char *const images[] = {"P1 3 1 101", "P2 3 1 9 1 8 1"};
    for (size_t i = 0; i < COUNT_OF(images); i++) {
        assert_cli_output(SHOW "--wall 0", images[i], 0, "0 1 0\n");
        assert_cli_output(SHOW "--open 1", images[i], 0, "0 1 0\n");
        assert_cli_output(SHOW "--open 0", images[i], 0, "1 0 1\n");
        assert_cli_output(SHOW "--wall 01", images[i], 0, "1 1 1\n");
        assert_cli_output(SHOW "--open 0,1", images[i], 0, "0 0 0\n");
    }
}
