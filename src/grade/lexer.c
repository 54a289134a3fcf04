/* Tokenizes an answer from left to right. Lookahead is bounded, so the time is linear. */
#include "lexer.h"

#include <assert.h>

#include "moves.h"
#include "util/unicode.h"

enum {
    MAX_CELL_BYTES = 256, /* enough for indented JSON */
    MAX_MALFORMED_CELL_BYTES = 64,
    MIN_MISTYPED_LETTERS = 4,    /* too many shorter words, such as RUN and NET, would match */
    MIN_CHUNK_TOKENS = 128,      /* a long line is split at the first safe token after these */
    MIN_UNSPACED_SCRIPT = 0x2000 /* the scripts below this code point put spaces between words */
};

/* ---- Moves ---- */

typedef struct {
    uint8_t alphabet;
    uint8_t direction;
} MoveLetter;

#define BOTH_CASES(letter, alphabet, direction)                                                    \
    [letter] = {alphabet, direction}, [(letter) | LOWERCASE_BITS] = {alphabet, direction}

static const MoveLetter move_letters[UCHAR_MAX + 1] = {
    BOTH_CASES('U', NOTATION_UDLR, MAZE_UP),   BOTH_CASES('D', NOTATION_UDLR, MAZE_DOWN),
    BOTH_CASES('L', NOTATION_UDLR, MAZE_LEFT), BOTH_CASES('R', NOTATION_UDLR, MAZE_RIGHT),
    BOTH_CASES('N', NOTATION_NSWE, MAZE_UP),   BOTH_CASES('S', NOTATION_NSWE, MAZE_DOWN),
    BOTH_CASES('W', NOTATION_NSWE, MAZE_LEFT), BOTH_CASES('E', NOTATION_NSWE, MAZE_RIGHT),
    ['^'] = {NOTATION_ARROWS, MAZE_UP},        ['v'] = {NOTATION_ARROWS, MAZE_DOWN},
    ['<'] = {NOTATION_ARROWS, MAZE_LEFT},      ['>'] = {NOTATION_ARROWS, MAZE_RIGHT}};

static inline MoveLetter get_move_letter(char letter)
{
    return move_letters[(unsigned char)letter];
}

/* Returns the alphabet of a word such as RRD or ees. A mixed-case name such as Wes has none. */
static Notation detect_move_alphabet(StringView word)
{
    unsigned alphabets = NOTATION_UDLR | NOTATION_NSWE;
    for (size_t i = 0; i < word.length; i++) {
        alphabets &= get_move_letter(word.bytes[i]).alphabet;
    }
    uint8_t differing_bits = 0; /* a separate loop, so that it is vectorized */
    for (size_t i = 0; i < word.length; i++) {
        differing_bits |= (uint8_t)(word.bytes[i] ^ word.bytes[0]);
    }
    return (differing_bits & LOWERCASE_BITS) != 0 ? NOTATION_NONE : (Notation)alphabets;
}

/* Returns the direction word that begins with `letter`, or an empty view. */
static StringView get_direction_word(char letter)
{
    /* Indexed by the alphabet and the MazeDirection. */
    static const StringView words[NOTATION_ARROWS + 1][ORTHOGONAL_DIRECTION_COUNT] = {
        [NOTATION_UDLR] = {{"up", 2}, {"down", 4}, {"left", 4}, {"right", 5}},
        [NOTATION_NSWE] = {{"north", 5}, {"south", 5}, {"west", 4}, {"east", 4}}};
    const MoveLetter initial = get_move_letter(letter);
    return words[initial.alphabet][initial.direction];
}

/* Matches "left", and also a concatenation such as "northeast". */
static bool consists_of_direction_words(StringView word)
{
    while (word.length > 0) {
        const StringView expected = get_direction_word(word.bytes[0]);
        if (expected.length == 0 ||
            !maze_sv_equals_ignore_case(sv_consume_bytes(&word, expected.length), expected)) {
            return false;
        }
    }
    return true;
}

size_t maze_decode_moves(const Token *token, uint8_t *moves)
{
    StringView rest = token->text;
    if (!(token->notation & NOTATION_WORDS)) {
        for (size_t i = 0; i < rest.length; i++) {
            moves[i] = get_move_letter(rest.bytes[i]).direction;
        }
        return rest.length;
    }
    size_t count = 0;
    while (rest.length > 0) {
        moves[count++] = get_move_letter(rest.bytes[0]).direction;
        rest = sv_remove_prefix(rest, get_direction_word(rest.bytes[0]).length);
        sv_consume_one_of(&rest, "-_");
    }
    return count;
}

bool maze_is_mistyped_moves(StringView word)
{
    size_t counts[NOTATION_ARROWS + 1] = {0};
    for (size_t i = 0; i < word.length; i++) {
        counts[get_move_letter(word.bytes[i]).alphabet]++;
    }
    return word.length >= MIN_MISTYPED_LETTERS &&
           max_size(counts[NOTATION_UDLR], counts[NOTATION_NSWE]) + 1 == word.length;
}

/* ---- Words ---- */

/* A byte that is not valid UTF-8 is most likely a letter in a legacy encoding. */
static bool is_spaced_script_letter(StringView character)
{
    if (char_is_ascii(character.bytes[0])) {
        return sv_starts_with_class(character, CHAR_LETTER);
    }
    const uint32_t code_point = maze_utf8_decode(character);
    return code_point == INVALID_CODE_POINT ||
           (unicode_is_non_ascii_letter(code_point) && code_point < MIN_UNSPACED_SCRIPT);
}

/* A Chinese word may adjoin a route, as in 路径是RRDD, so it is a separate token. */
static bool is_unspaced_script_letter(StringView character)
{
    const uint32_t code_point = maze_utf8_decode(character);
    return unicode_is_non_ascii_letter(code_point) && code_point >= MIN_UNSPACED_SCRIPT;
}

static StringView skip_letters(StringView text, bool (*is_letter)(StringView character))
{
    StringView rest = text;
    while (rest.length > 0 && is_letter(utf8_consume_char(&rest))) {
        text = rest;
    }
    return text;
}

/* The apostrophe of "doesn't" belongs to the word. */
static StringView get_leading_word(StringView text)
{
    StringView rest = skip_letters(sv_trim_start(text, CHAR_LETTER), is_spaced_script_letter);
    if (rest.length == text.length) {
        rest = skip_letters(text, is_unspaced_script_letter);
    } else if (sv_get_char(rest, 0) == '\'' && char_has_class(sv_get_char(rest, 1), CHAR_LETTER)) {
        rest = sv_trim_start(sv_remove_prefix(rest, 1), CHAR_LETTER);
    }
    return sv_get_text_before(text, rest);
}

static bool scan_word(const Lexer *lexer, Token *token)
{
    token->text = get_leading_word(lexer->rest);
    if (token->text.length == 0) {
        return false;
    }
    if (!consists_of_direction_words(token->text)) {
        token->notation = detect_move_alphabet(token->text);
        token->kind = token->notation == NOTATION_NONE ? TOKEN_WORD : TOKEN_LETTERS;
        token->classes = maze_classify_word(token->text);
        return true;
    }
    token->kind = TOKEN_MOVES;
    token->notation = get_move_letter(token->text.bytes[0]).alphabet | (unsigned)NOTATION_WORDS;

    /* With diagonals, "down-right" is one move. */
    StringView rest = sv_remove_prefix(lexer->rest, token->text.length);
    if (lexer->allows_diagonals && sv_consume_one_of(&rest, "-_")) {
        const StringView second_word = sv_get_prefix_in_class(rest, CHAR_LETTER);
        if (second_word.length > 0 && consists_of_direction_words(second_word)) {
            token->text.length += 1 + second_word.length;
        }
    }
    return true;
}

/* ---- Numbers and cells ---- */

/* Skips the ".50e+01" of "2.50e+01". */
static StringView skip_fraction_and_exponent(StringView text)
{
    if (sv_get_char(text, 0) == '.' && char_has_class(sv_get_char(text, 1), CHAR_DIGIT)) {
        text = sv_trim_start(sv_remove_prefix(text, 1), CHAR_DIGIT);
    }
    StringView exponent = text;
    if (sv_consume_one_of(&exponent, "eE") && sv_consume_one_of(&exponent, "+-") &&
        sv_starts_with_class(exponent, CHAR_DIGIT)) {
        return sv_trim_start(exponent, CHAR_DIGIT);
    }
    return text;
}

static bool scan_number(const Lexer *lexer, Token *token)
{
    StringView after_digits = lexer->rest;
    /* The hyphen of "3-4" is not a minus sign. */
    if ((after_digits.bytes[0] == '-' &&
         char_has_class(lexer->previous_byte, CHAR_LETTER | CHAR_DIGIT)) ||
        !scan_integer(&after_digits, &token->number)) {
        return false;
    }
    const StringView rest = skip_fraction_and_exponent(after_digits);
    token->text = sv_get_text_before(lexer->rest, rest);
    const bool is_integer =
        rest.length == after_digits.length || maze_parse_integer(token->text, &token->number);
    token->kind = is_integer ? TOKEN_INTEGER : TOKEN_FRACTION;
    return true;
}

/* A third item, such as a direction, may follow the two numbers. Outer brackets may stay open. */
static bool scan_cell(StringView text, Token *token)
{
    text = sv_get_prefix(text, MAX_CELL_BYTES);
    StringView rest = text;
    ParsedPair parsed;
    if (!maze_scan_coordinate_pair(&rest, &parsed)) {
        return false;
    }
    rest = sv_trim_start(rest, CHAR_DELIMITER | CHAR_NEWLINE);
    const size_t third_item_length = sv_count_leading_in_class(rest, CHAR_LETTER | CHAR_DIGIT);
    rest = sv_trim_start(sv_remove_prefix(rest, third_item_length), CHAR_DELIMITER | CHAR_NEWLINE);
    if (!sv_starts_with_class(rest, CHAR_CLOSE_BRACKET)) {
        return false;
    }
    token->kind = TOKEN_CELL;
    token->text = sv_get_text_before(text, sv_remove_prefix(rest, 1));
    token->cell = parsed.pair;
    token->key = parsed.key;
    token->notation = NOTATION_CELLS;
    /* Three numbers may also be a step's number and a cell, or a row of a grid. */
    token->may_be_other_text = third_item_length > 0;
    return true;
}

/* Matches "-1.5, 7", "2, ?" and "3,", but not "7 moves, 8 cells". */
static bool resembles_cell(StringView content)
{
    for (size_t i = 0; i + 1 < content.length; i++) {
        if (char_has_class(content.bytes[i], CHAR_LETTER) &&
            char_has_class(content.bytes[i + 1], CHAR_LETTER)) {
            return false;
        }
    }
    return sv_contains_char(content, ',') && sv_contains_class(content, CHAR_DIGIT) &&
           maze_sv_count_fields(content) <= 3;
}

static bool scan_bracketed_cell_or_empty_list(StringView text, Token *token)
{
    if (scan_cell(text, token)) {
        return true;
    }
    const StringView rest = sv_get_prefix(sv_remove_prefix(text, 1), MAX_MALFORMED_CELL_BYTES);
    const StringView content =
        sv_get_prefix_before_class(rest, CHAR_OPEN_BRACKET | CHAR_CLOSE_BRACKET | CHAR_NEWLINE);
    if (!char_has_class(sv_get_char(rest, content.length), CHAR_CLOSE_BRACKET)) {
        return false;
    }
    const bool is_empty_list = text.bytes[0] == '[' && sv_is_all_class(content, CHAR_BLANK);
    token->kind = is_empty_list ? TOKEN_EMPTY_LIST : TOKEN_MALFORMED_CELL;
    token->text = sv_get_prefix(text, content.length + strlen("()"));
    return is_empty_list || resembles_cell(content);
}

/* ---- Punctuation ---- */

static void advance_lexer(Lexer *lexer, size_t length)
{
    lexer->previous_byte = lexer->rest.bytes[length - 1];
    lexer->rest = sv_remove_prefix(lexer->rest, length);
    lexer->arrow_length -= min_size(lexer->arrow_length, length);
}

/* Returns the length of a leading tag such as </answer> or LaTeX command such as \text, or 0. */
static size_t get_markup_length(StringView text)
{
    StringView rest = text;
    if (!sv_consume_one_of(&rest, "<\\")) {
        return 0;
    }
    sv_consume_one_of(&rest, "/");
    const StringView name = sv_consume_bytes(&rest, sv_count_leading_in_class(rest, CHAR_LETTER));
    if (name.length < 2) {
        return 0;
    }
    const size_t length = text.length - rest.length;
    if (sv_get_char(rest, 0) == '>' && detect_move_alphabet(name) == NOTATION_NONE) {
        return length + 1;
    }
    return text.bytes[0] == '\\' ? length : 0;
}

static SeparatorKind classify_separator(StringView text)
{
    switch (text.bytes[0]) {
    case '(':
        return SEPARATOR_PARENTHESIS;
    case ',':
        return sv_get_char(sv_skip_bytes_then_blanks(text, 1), 0) == '"' ? SEPARATOR_SEMICOLON
                                                                         : SEPARATOR_COMMA;
    case '>':
        return SEPARATOR_ARROW;
    case '|':
        return SEPARATOR_BAR;
    case ';':
        return SEPARATOR_SEMICOLON;
    case '.':
    case '!':
        return char_has_class(sv_get_char(text, 1), CHAR_LETTER | CHAR_DIGIT) ? SEPARATOR_OTHER
                                                                              : SEPARATOR_PERIOD;
    case '?':
        return SEPARATOR_QUESTION_MARK;
    default:
        return SEPARATOR_OTHER;
    }
}

static void consume_separator(Lexer *lexer)
{
    StringView rest = lexer->rest;
    const SeparatorKind separator = classify_separator(rest);
    if (separator > lexer->separator) {
        lexer->separator = separator;
    }
    advance_lexer(lexer, max_size(get_markup_length(lexer->rest), utf8_consume_char(&rest).length));
}

/* ^ v < > are moves only if the rest of the line has nothing else but a closing brace, period or
 * tag. Returns the length of those arrows, or 0. */
static size_t measure_leading_arrow_moves(StringView text)
{
    StringView rest = text;
    while (sv_starts_with_any_char(rest, "^v<> ,'\"[]")) {
        rest = sv_remove_prefix(rest, 1);
    }
    const StringView arrows = sv_get_text_before(text, rest);
    if (sv_get_last_char(arrows) == '<' && sv_get_char(rest, 0) == '/') {
        return arrows.length - 1;
    }
    sv_consume_one_of(&rest, "}.");
    return rest.length == 0 || rest.bytes[0] == '\n' ? arrows.length : 0;
}

/* Returns false if lexer->rest begins with punctuation. */
static bool scan_token(const Lexer *lexer, Token *token)
{
    const StringView text = lexer->rest;
    if (lexer->arrow_length > 0 && !sv_starts_with_class(text, CHAR_PUNCTUATION)) {
        const size_t max_length = lexer->allows_diagonals ? 1 : lexer->arrow_length;
        token->kind = TOKEN_MOVES;
        token->notation = NOTATION_ARROWS;
        token->text = sv_get_prefix_before_class(sv_get_prefix(text, max_length), CHAR_PUNCTUATION);
        return true;
    }
    if (sv_starts_with_class(text, CHAR_OPEN_BRACKET)) {
        return scan_bracketed_cell_or_empty_list(text, token);
    }
    if (text.bytes[0] == ':') {
        token->kind = TOKEN_COLON;
        token->text = sv_get_prefix(text, 1);
        return true;
    }
    /* An ellipsis replaces omitted steps, so it interrupts a list as a word does. */
    if (sv_starts_with(text, "...")) {
        token->kind = TOKEN_WORD;
        token->text = sv_get_prefix(text, strlen("..."));
        token->classes = WORD_NEUTRAL;
        return true;
    }
    return scan_number(lexer, token) || scan_word(lexer, token);
}

/* ---- Letters that are either moves or a word ---- */

/* Consecutive TOKEN_LETTERS, such as "R R D". */
typedef struct {
    const Token *first, *end;
    const Token *previous, *next; /* NULL at the boundaries of the sentence */
} LetterGroup;

static bool is_non_null_prose_token(const Token *token)
{
    return token != NULL && token_is_prose(token);
}

/* As after "Path:" or "the path is". */
static bool follows_label(const LetterGroup *group)
{
    const Token *previous = group->previous;
    return previous != NULL &&
           (previous->kind == TOKEN_COLON || token_has_class(previous, WORD_COPULA));
}

/* Lowercase letters are not moves inside a sentence ("we see"), as a unit ("5 s"), or as a key
 * ("r 0 c 1"). */
static bool are_lowercase_letters_moves(const LetterGroup *group)
{
    const Token *next = group->next;
    if ((group->previous != NULL && token_is_number(group->previous)) ||
        (next != NULL && next->kind == TOKEN_INTEGER && next->separator <= SEPARATOR_OTHER)) {
        return false;
    }
    return !is_non_null_prose_token(next) &&
           (!is_non_null_prose_token(group->previous) || follows_label(group));
}

/* Uppercase letters are moves inside a sentence too, but not in "NEW MAZE", "GOOD NEWS" or "from S
 * to E". */
static bool are_uppercase_letters_moves(const LetterGroup *group)
{
    const bool follows_prose = is_non_null_prose_token(group->previous);
    const bool precedes_prose = is_non_null_prose_token(group->next);
    if (group->first + 1 == group->end && group->first->text.length == 1) {
        return !precedes_prose && !(follows_prose && token_has_class(group->first, WORD_NEUTRAL));
    }
    const bool is_in_uppercase_text = (follows_prose && token_is_uppercase(group->previous) &&
                                       group->first->notation == NOTATION_NSWE) ||
                                      (precedes_prose && token_is_uppercase(group->next));
    return !is_in_uppercase_text || follows_label(group);
}

/* Resolves the group that begins at `token`, and returns the token after it. */
static Token *classify_letter_group_as_moves_or_words(const TokenLine *line, Token *token)
{
    const Token *line_end = line->items + line->count;
    LetterGroup group = {.first = token, .end = token + 1};
    while (group.end < line_end && group.end->kind == TOKEN_LETTERS &&
           group.end->separator < SEPARATOR_PERIOD) {
        group.end++;
    }
    if (token > line->items && token->separator < SEPARATOR_PERIOD) {
        group.previous = token - 1;
    }
    if (group.end < line_end && group.end->separator < SEPARATOR_PERIOD) {
        group.next = group.end;
    }
    const bool is_uppercase_moves = are_uppercase_letters_moves(&group);
    const bool is_lowercase_moves = are_lowercase_letters_moves(&group);
    for (; token < group.end; token++) {
        const bool is_moves = token_is_uppercase(token) ? is_uppercase_moves : is_lowercase_moves;
        token->kind = is_moves ? TOKEN_MOVES : TOKEN_WORD;
        /* A line such as "we see" may be English. */
        token->may_be_other_text = token->notation == NOTATION_NSWE && group.previous == NULL &&
                                   !token_is_uppercase(token);
    }
    return token;
}

static void disambiguate_move_and_word_tokens(TokenLine *line)
{
    Token *token = line->items;
    while (token < line->items + line->count) {
        if (token->kind == TOKEN_LETTERS) {
            token = classify_letter_group_as_moves_or_words(line, token);
            continue;
        }
        if ((token->notation & NOTATION_WORDS) && token > line->items &&
            token_has_class(token - 1, WORD_CORNER)) {
            token->kind = TOKEN_WORD;
        }
        token++;
    }
}

/* ---- Lines ---- */

/* Consumes a leading "3. " or "3) ". Returns its number, or NO_NUMBER. */
static long consume_item_number(Lexer *lexer)
{
    StringView rest = sv_trim_start(lexer->rest, CHAR_BLANK);
    long number = 0;
    if (!sv_starts_with_class(rest, CHAR_DIGIT) || !scan_integer(&rest, &number) ||
        !sv_consume_one_of(&rest, ".)") || sv_get_char(rest, 0) != ' ') {
        return NO_NUMBER;
    }
    advance_lexer(lexer, lexer->rest.length - rest.length);
    return number;
}

/* A chunk ends with a sentence if it can. It does not end after a word, which may begin a label, or
 * between the two numbers of a cell. `number_count` counts the numbers that may be such pairs. */
static bool is_chunk_full(const Lexer *lexer, const TokenLine *line, size_t number_count)
{
    if (line->count < MIN_CHUNK_TOKENS) {
        return line->count >= MIN_CHUNK_TOKENS / 2 && lexer->separator >= SEPARATOR_PERIOD;
    }
    return line->count == MAX_LINE_TOKENS ||
           (line->items[line->count - 1].kind != TOKEN_WORD && number_count % 2 == 0);
}

static void tokenize_line_chunk(Lexer *lexer, TokenLine *line)
{
    size_t number_count = 0;
    line->count = 0;
    while (lexer->rest.length > 0 && lexer->rest.bytes[0] != '\n' &&
           !is_chunk_full(lexer, line, number_count)) {
        if (sv_starts_with_class(lexer->rest, CHAR_BLANK)) {
            advance_lexer(lexer, sv_count_leading_in_class(lexer->rest, CHAR_BLANK));
            continue;
        }
        Token *token = &line->items[line->count];
        *token = (Token){.separator = lexer->separator};
        if (!scan_token(lexer, token)) {
            consume_separator(lexer);
            continue;
        }
        advance_lexer(lexer, token->text.length);
        lexer->separator = SEPARATOR_SPACE;
        line->count++;
        if (token->kind == TOKEN_COLON) {
            lexer->rest =
                sv_remove_prefix(lexer->rest, strspn(lexer->rest.bytes, "*")); /* **Path:** */
            lexer->arrow_length = measure_leading_arrow_moves(lexer->rest);
        }
        const bool ends_pairs = token->separator >= SEPARATOR_PERIOD ||
                                (token->kind != TOKEN_WORD && !token_is_number(token));
        number_count = (ends_pairs ? 0 : number_count) + token_is_number(token);
    }
}

void maze_lex_line(Lexer *lexer, TokenLine *line)
{
    assert(lexer->rest.length > 0);
    line->begins_line = !lexer->is_inside_line;
    if (line->begins_line) {
        line->item_number = consume_item_number(lexer);
        lexer->arrow_length = measure_leading_arrow_moves(lexer->rest);
    }
    tokenize_line_chunk(lexer, line);
    disambiguate_move_and_word_tokens(line);
    line->final_separator = lexer->separator;
    line->ends_line = lexer->rest.length == 0 || lexer->rest.bytes[0] == '\n';
    lexer->is_inside_line = !line->ends_line;
    if (line->ends_line) {
        lexer->separator = SEPARATOR_SPACE;
        lexer->rest = sv_remove_prefix(lexer->rest, 1);
        lexer->previous_byte = '\n';
    }
}
