/* Tests Moving AI maps. */

#include "fixtures.h"

TEST(movingai_uses_terrain_symbols_and_checks_header)
{
    assert_all_load_as_grid("type octile\nheight 3\nwidth 4\nmap\n@.OT\nWSGS\nTT.T\n");
    assert_load_error("type octile\nheight 4\nwidth 3\nmap\n@.OT\nWSGS\nTT.T\n",
                      "stdin:2: the size");
    assert_load_error("type octile\nheight a\nwidth b\nmap\n@.OT\nWSGS\nTT.T\n", "the size");
    assert_load_error("type octile\nheight 4\nwidth 4\nmap\n@.OT\nWSGS\nTT.T\n",
                      "stdin:2: the size");
    assert_load_error("type octile\nheight 3\nmap\n", "stdin:3: a Moving AI map");
    assert_load_error("type octile\nheight 1\nwidth 2\nmap\n.#\n", "stdin:5:2: unknown symbol '#'");
}

TEST(movingai_walls_are_overridden_by_option)
{
    assert_cli_output("-f maze --wall T", "type octile\nheight 1\nwidth 4\nmap\nT@@T\n", 0,
                      "1 0 0 1\n");
}
