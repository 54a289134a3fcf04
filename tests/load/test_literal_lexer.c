/* Table tests for the lexer of bracketed literals, and for the definition of a comment. */
#include "harness.h"
#include "load/literal_lexer.h"

/* Appends each token of `text` as a letter for its kind and its text in angle brackets. */
static void append_tokens(String *output, LiteralLexer *lexer, const char *text)
{
    static const char kind_letters[] = {
        [LITERAL_OPEN] = 'O',      [LITERAL_CLOSE] = 'C',   [LITERAL_STRING] = 'S',
        [LITERAL_SEPARATOR] = 'P', [LITERAL_COLON] = 'K',   [LITERAL_SCALAR] = 'V',
        [LITERAL_CELL_RUN] = 'R',  [LITERAL_COMMENT] = 'M', [LITERAL_NEWLINE] = 'N'};
    lexer->rest = sv_from_cstr(text);
    for (LiteralToken token = maze_lexer_next_token(lexer); token.kind != LITERAL_END;
         token = maze_lexer_next_token(lexer)) {
        string_append(output, "%c<%.*s>%s", kind_letters[token.kind], (int)token.text.length,
                      token.text.bytes, token.is_unterminated ? "!" : "");
    }
}

static void assert_tokens(const SymbolConfig *config, const char *text, const char *expected)
{
    LiteralLexer lexer = {.config = config};
    String actual = {0};
    append_tokens(&actual, &lexer, text);
    assert_string_equal(actual.text, expected);
    string_free(&actual);
}

TEST(lexer_splits_literals_into_tokens)
{
    static const char *const cases[][2] = {
        {"[[1, 0], [0]] ", "O<[>O<[>R<1, 0>C<]>P<,>O<[>R<0>C<]>C<]>"},
        {"[1 0; 0 0]", "O<[>R<1 0>P<;>R<0 0>C<]>"},
        {"array(1)", "R<array>O<(>R<1>C<)>"},
        {"{'a': 1, b: \"]\\\"\"}", "O<{>S<'a'>K<:>V<1>P<,>R<b>K<:>S<\"]\\\"\">C<}>"},
        {"'a\n]", "S<'a>!N<\n>C<]>"},
        {"[0, /* ] */ 1]", "O<[>R<0, >M</* ] */>R<1>C<]>"},
        {"[0// ]\n]", "O<[>R<0>M<// ]>N<\n>C<]>"},
        {"[a//b, 1/2]", "O<[>R<a//b, 1/2>C<]>"},
        {"[#, . #]", "O<[>R<#, . #>C<]>"},
        {"[0], #]", "O<[>R<0>C<]>P<,>M<#]>"},
        {"[0, # top ]", "O<[>R<0, >M<# top ]>"},
        {"a: 1 # 2nd", "R<a>K<:>V<1 >M<# 2nd>"},
        {"[\n#\n#\n# top\n#\n0", "O<[>N<\n>M<#>N<\n>M<#>N<\n>M<# top>N<\n>M<#>N<\n>R<0>"},
        {"[#\n[", "O<[>M<#>N<\n>O<[>"},
        {"[.,\n#\n]", "O<[>R<.,>N<\n>R<#>N<\n>C<]>"},
        {"0 #", "R<0 #>"},
    };
    const SymbolConfig config = maze_make_symbol_config(NULL);
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        assert_tokens(&config, cases[i][0], cases[i][1]);
    }
}

TEST(lexer_has_no_comments_or_single_quotes_in_json)
{
    assert_tokens(NULL, "{\"a\":[1, it's] # x:y",
                  "O<{>S<\"a\">K<:>O<[>V<1>P<,>V<it>V<'s>C<]>V<#>V<x>K<:>V<y>");
}

TEST(lexer_continues_block_comment_across_pieces)
{
    const SymbolConfig config = maze_make_symbol_config(NULL);
    LiteralLexer lexer = {.config = &config};
    String actual = {0};
    append_tokens(&actual, &lexer, "[ /*/ ]");
    append_tokens(&actual, &lexer, "] '");
    append_tokens(&actual, &lexer, "] */ ]");
    assert_string_equal(actual.text, "O<[>M</*/ ]>M<] '>M<] */>C<]>");
    string_free(&actual);
}

TEST(comment_is_accepted_from_its_strictest_context_on)
{
    enum {
        NEVER = COMMENT_OUTSIDE_CELLS + 1
    };
    static const struct {
        const char *text;
        int first_context;
    } cases[] = {
        {"// 1", COMMENT_AFTER_CELL},
        {"/* 1 */", COMMENT_AFTER_CELL},
        {"/* 1", COMMENT_AFTER_CELL},
        {"# top", COMMENT_AFTER_CELL},
        {"#top", COMMENT_BEFORE_CELLS},
        {"# 2nd row", COMMENT_BEFORE_CELLS},
        {"# [1, 0],", COMMENT_BEFORE_CELLS},
        {"# '#.#',", COMMENT_BEFORE_CELLS},
        {"#", COMMENT_AFTER_VALUE},
        {"# 12", COMMENT_AFTER_VALUE},
        {"# ----", COMMENT_AFTER_VALUE},
        {"####", COMMENT_OUTSIDE_CELLS},
        {"# ...", COMMENT_OUTSIDE_CELLS},
        {"# ]", COMMENT_OUTSIDE_CELLS},
        {"#, top", COMMENT_OUTSIDE_CELLS},
        {"#.#", NEVER},
        {"# . .],", NEVER},
        {"###],", NEVER},
        {"#\"]", NEVER},
        {"#  \",", NEVER},
        {"/ 2", NEVER},
        {"1", NEVER},
    };
    const SymbolConfig config = maze_make_symbol_config(NULL);
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const StringView text = sv_from_cstr(cases[i].text);
        for (int context = COMMENT_AFTER_CELL; context < NEVER; context++) {
            const size_t actual = maze_get_comment_length(&config, text, (CommentContext)context);
            if (actual != (context >= cases[i].first_context ? text.length : 0)) {
                fail_msg("%s in context %d has length %zu", cases[i].text, context, actual);
            }
        }
    }
}
