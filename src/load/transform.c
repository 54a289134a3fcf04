/* Matches calls and operators by name. No code is evaluated. */
#include "transform.h"

#include "literal_lexer.h"

static bool report_unsupported_matrix_transform(StringView name, SourceLocation location,
                                                MazeError *error)
{
    return maze_set_input_error(error, location,
                                FORMAT("%s transforms the matrix, and is not evaluated",
                                       maze_quote_and_escape_text_prefix(name).text),
                                "write the resulting rows instead");
}

bool maze_check_call_is_not_matrix_transform(StringView name, SourceLocation location,
                                             MazeError *error)
{
    const StringView function = sv_suffix_after_last_char(name, '.');
    const bool is_transform =
        maze_sv_contains_keyword(function, "transpos flip rotate rot90 rotl90 rotr90 rot180 "
                                           "reverse swapaxes moveaxis permute invert negat _not") ||
        maze_sv_equals_any_keyword(function, "t zip not adjoint");
    return !is_transform || report_unsupported_matrix_transform(function, location, error);
}

/* Returns the length of a negation such as "~" or "1 -" at the start of `text`, or 0. */
static size_t get_negation_operator_length(StringView text)
{
    if (sv_starts_with(text, "not ")) {
        return strlen("not");
    }
    StringView rest = text;
    if (sv_consume_one_of(&rest, "1")) {
        rest = sv_trim_start(rest, CHAR_BLANK);
    }
    sv_consume_one_of(&rest, ".");
    return sv_consume_one_of(&rest, "~!-") ? text.length - rest.length : 0;
}

/* Fails if `line` calls a transforming function, or assigns a transpose such as maze.T. */
static bool check_no_transform_call_or_transpose(SourceSpan line, MazeError *error)
{
    const SourceLocation location = AT_LINE(line.location.line);
    for (StringView rest = line.text; rest.length > 0;) {
        const StringView name =
            sv_consume_bytes(&rest, max_size(maze_get_identifier_length(rest), 1));
        if (sv_get_char(rest, 0) == '(' &&
            !maze_check_call_is_not_matrix_transform(name, location, error)) {
            return false;
        }
        /* As in "maze = maze.T". */
        if (name.length > strlen("T") &&
            sv_equals(sv_suffix_after_last_char(name, '.'), sv_from_cstr("T")) &&
            sv_contains_char(sv_get_prefix(line.text, LINE_PREFIX_BYTES), '=')) {
            return report_unsupported_matrix_transform(name, location, error);
        }
    }
    return true;
}

/* Fails if `line` negates a list, or the variable that it assigns. */
static bool check_no_matrix_negation(SourceSpan line, MazeError *error)
{
    const SourceLocation location = AT_LINE(line.location.line);
    const size_t operator_index = sv_find_char(line.text, '=');
    const bool is_assignment = operator_index < line.text.length;
    const StringView value =
        sv_skip_bytes_then_blanks(line.text, is_assignment ? operator_index + 1 : 0);
    const size_t negation_length = get_negation_operator_length(value);
    const StringView operand = sv_trim(sv_remove_prefix(value, negation_length), CHAR_DELIMITER);
    const bool is_list = (is_assignment && sv_starts_with(operand, "[")) ||
                         maze_sv_contains(operand, sv_from_cstr("[[")) ||
                         maze_sv_contains(operand, sv_from_cstr("([")) ||
                         char_has_class(sv_get_last_char(operand), CHAR_OPEN_BRACKET);
    const bool is_target =
        is_assignment &&
        sv_equals(operand, sv_trim(sv_get_prefix(line.text, operator_index), CHAR_BLANK));
    return negation_length == 0 || !(is_list || is_target) ||
           report_unsupported_matrix_transform(sv_get_prefix(value, negation_length), location,
                                               error);
}

bool maze_check_no_matrix_transform(SourceSpan line, MazeError *error)
{
    return check_no_transform_call_or_transpose(line, error) &&
           check_no_matrix_negation(line, error);
}

bool maze_check_no_element_assignment(StringView name, SourceSpan line, MazeError *error)
{
    const StringView target = sv_prefix_before_char(line.text, '=');
    const StringView subscripts = sv_remove_prefix(target, name.length);
    const bool is_assignment =
        target.length < line.text.length && sv_get_char(line.text, target.length + 1) != '=';
    const bool is_element =
        name.length > 0 && sv_equals(sv_get_prefix(target, name.length), name) &&
        sv_starts_with(subscripts, "[") && maze_sv_contains_only(subscripts, "[]0123456789-:, ");
    return !is_assignment || !is_element ||
           report_unsupported_matrix_transform(line.text, AT_LINE(line.location.line), error);
}
