/* Classifies words by binary search in a table of keywords. */
#include "keywords.h"

#include <stdlib.h>

#include "util/array.h"

enum {
    KEYWORD_SIZE = 16, /* bytes, padded with NUL */
    STEP_NOUN = WORD_LENGTH | WORD_LABEL | WORD_MEASURE | WORD_UNIT,
    MOTION_WORD = WORD_CONNECTIVE | WORD_MOTION,
    FAILURE = WORD_PRONOUN | WORD_REJECTION, /* a denial whatever its subject */
    NEGATED_ROUTE = WORD_NEGATION | WORD_ROUTE
};

typedef struct {
    char text[KEYWORD_SIZE];
    unsigned classes;
} Keyword;

/* Sorted by `text`. */
/* clang-format off */
static const Keyword english_keywords[] = {
    {"accessible", WORD_SUCCESS}, {"actual", WORD_NEUTRAL},
    {"actually", WORD_NEUTRAL | WORD_REVISION}, {"alternative", WORD_EXCEPTION},
    {"an", WORD_NEUTRAL}, {"and", WORD_NEUTRAL | WORD_CONNECTIVE}, {"another", WORD_EXCEPTION},
    {"answer", WORD_NEUTRAL | WORD_LABEL}, {"any", WORD_NEUTRAL},
    {"are", WORD_NEUTRAL | WORD_COPULA}, {"around", WORD_EXCEPTION}, {"as", WORD_CAUSE},
    {"at", WORD_NEUTRAL}, {"available", WORD_NEUTRAL}, {"avoid", WORD_EXCEPTION},
    {"avoiding", WORD_EXCEPTION}, {"avoids", WORD_EXCEPTION}, {"be", WORD_NEUTRAL},
    {"because", WORD_CAUSE}, {"been", WORD_NEUTRAL}, {"begins", WORD_PART},
    {"best", WORD_MEASURE_QUALIFIER}, {"better", WORD_EXCEPTION}, {"between", WORD_NEUTRAL},
    {"blocked", WORD_REJECTION}, {"bottom", WORD_CORNER}, {"but", WORD_CAUSE},
    {"calculated", WORD_MEASURE_QUALIFIER}, {"can", WORD_NEUTRAL},
    {"cannot", WORD_NEGATION | WORD_PRONOUN}, {"cant", WORD_NEGATION | WORD_PRONOUN},
    {"cell", WORD_OTHER_SUBJECT}, {"cells", WORD_OTHER_SUBJECT}, {"checked", WORD_OTHER_SUBJECT},
    {"computed", WORD_MEASURE_QUALIFIER}, {"conclusion", WORD_NEUTRAL},
    {"correct", WORD_NEUTRAL | WORD_SUCCESS}, {"corrected", WORD_NEUTRAL},
    {"correction", WORD_REVISION}, {"cost", WORD_MEASURE}, {"could", WORD_NEUTRAL},
    {"couldnt", WORD_NEGATION | WORD_PRONOUN}, {"count", WORD_MEASURE_QUALIFIER},
    {"current", WORD_PART}, {"destination", WORD_NEUTRAL}, {"did", WORD_NEUTRAL},
    {"didnt", WORD_DENIAL}, {"directions", WORD_LABEL}, {"dist", WORD_MEASURE},
    {"distance", WORD_MEASURE}, {"do", WORD_NEUTRAL}, {"does", WORD_NEUTRAL},
    {"doesnt", WORD_NEGATION}, {"due", WORD_CAUSE}, {"each", WORD_OTHER_SUBJECT},
    {"eight", WORD_REPETITION}, {"end", WORD_NEUTRAL}, {"ends", WORD_PART},
    {"entrance", WORD_NEUTRAL}, {"error", WORD_NEUTRAL}, {"errors", WORD_OTHER_SUBJECT},
    {"evaluated", WORD_OTHER_SUBJECT}, {"every", WORD_OTHER_SUBJECT},
    {"exist", WORD_NEUTRAL | WORD_SUCCESS}, {"exists", WORD_NEUTRAL | WORD_EXISTS},
    {"exit", WORD_ROUTE}, {"expanded", WORD_TRIED}, {"expanding", WORD_TRIED},
    {"explore", WORD_TRIED}, {"explored", WORD_TRIED}, {"exploring", WORD_TRIED},
    {"failed", WORD_NEGATION}, {"fails", WORD_REJECTION}, {"false", WORD_NEGATION},
    {"far", WORD_PART}, {"faster", WORD_EXCEPTION}, {"fewer", WORD_EXCEPTION},
    {"final", WORD_NEUTRAL}, {"find", WORD_NEUTRAL}, {"first", WORD_PART},
    {"five", WORD_REPETITION}, {"for", WORD_NEUTRAL}, {"found", WORD_NEUTRAL | WORD_EXISTS},
    {"four", WORD_REPETITION}, {"from", WORD_NEUTRAL}, {"frontier", WORD_OTHER_SUBJECT},
    {"get", WORD_SUCCESS}, {"go", MOTION_WORD}, {"goal", WORD_ROUTE}, {"has", WORD_NEUTRAL},
    {"have", WORD_NEUTRAL}, {"here", WORD_NEUTRAL}, {"hits", WORD_REJECTION},
    {"impossible", NEGATED_ROUTE}, {"in", WORD_NEUTRAL}, {"inaccessible", FAILURE},
    {"incorrect", WORD_REJECTION}, {"infeasible", NEGATED_ROUTE}, {"initial", WORD_PART},
    {"instead", WORD_REVISION}, {"invalid", WORD_REJECTION}, {"is", WORD_NEUTRAL | WORD_COPULA},
    {"isnt", WORD_NEGATION}, {"it", WORD_NEUTRAL | WORD_PRONOUN}, {"its", WORD_MEASURE_QUALIFIER},
    {"labyrinth", WORD_NEUTRAL}, {"len", WORD_MEASURE}, {"length", WORD_LENGTH | WORD_MEASURE},
    {"less", WORD_EXCEPTION}, {"lower", WORD_CORNER}, {"maze", WORD_NEUTRAL},
    {"minimum", WORD_NEUTRAL}, {"move", MOTION_WORD}, {"moves", STEP_NOUN}, {"my", WORD_NEUTRAL},
    {"never", WORD_DENIAL}, {"nine", WORD_REPETITION}, {"no", WORD_NEGATION},
    {"none", WORD_NEGATION}, {"not", WORD_NEGATION}, {"null", WORD_NEGATION},
    {"num", WORD_MEASURE_QUALIFIER}, {"number", WORD_NEUTRAL}, {"obstacle", WORD_OTHER_SUBJECT},
    {"obstacles", WORD_OTHER_SUBJECT}, {"of", WORD_NEUTRAL}, {"oops", WORD_REVISION},
    {"optimal", WORD_MEASURE_QUALIFIER}, {"other", WORD_EXCEPTION}, {"out", WORD_NEUTRAL},
    {"output", WORD_NEUTRAL | WORD_LABEL}, {"overall", WORD_MEASURE_QUALIFIER},
    {"partial", WORD_PART}, {"path", WORD_ROUTE_NOUN}, {"paths", WORD_ROUTE_NOUN},
    {"per", WORD_OTHER_SUBJECT}, {"possible", WORD_NEUTRAL | WORD_SUCCESS}, {"prefix", WORD_PART},
    {"queue", WORD_OTHER_SUBJECT}, {"quicker", WORD_EXCEPTION}, {"reach", WORD_ROUTE},
    {"reachable", WORD_EXISTS | WORD_ROUTE}, {"reached", WORD_SUCCESS}, {"replace", WORD_REVISION},
    {"result", WORD_NEUTRAL | WORD_LABEL}, {"route", WORD_ROUTE_NOUN}, {"routes", WORD_ROUTE_NOUN},
    {"search", WORD_OTHER_SUBJECT}, {"searched", WORD_OTHER_SUBJECT}, {"seven", WORD_REPETITION},
    {"shorter", WORD_EXCEPTION}, {"shortest", WORD_NEUTRAL}, {"since", WORD_CAUSE},
    {"six", WORD_REPETITION}, {"so", WORD_NEUTRAL}, {"solution", WORD_ROUTE_NOUN},
    {"solutions", WORD_ROUTE_NOUN}, {"solvable", WORD_EXISTS | WORD_ROUTE}, {"solve", WORD_ROUTE},
    {"solved", WORD_EXISTS | WORD_ROUTE}, {"sorry", WORD_NEUTRAL}, {"stack", WORD_OTHER_SUBJECT},
    {"start", WORD_NEUTRAL}, {"starts", WORD_PART}, {"step", MOTION_WORD}, {"steps", STEP_NOUN},
    {"stuck", FAILURE}, {"such", WORD_NEUTRAL}, {"takes", WORD_NEUTRAL}, {"target", WORD_NEUTRAL},
    {"ten", WORD_REPETITION}, {"that", WORD_NEUTRAL | WORD_PRONOUN}, {"thats", WORD_PRONOUN},
    {"the", WORD_NEUTRAL}, {"then", MOTION_WORD}, {"there", WORD_NEUTRAL},
    {"therefore", WORD_NEUTRAL}, {"this", WORD_NEUTRAL | WORD_PRONOUN}, {"three", WORD_REPETITION},
    {"thrice", WORD_REPETITION}, {"through", WORD_NEUTRAL}, {"thus", WORD_NEUTRAL},
    {"times", WORD_REPETITION}, {"to", WORD_NEUTRAL}, {"top", WORD_CORNER}, {"total", WORD_NEUTRAL},
    {"trapped", FAILURE}, {"tried", WORD_TRIED}, {"true", WORD_NEUTRAL}, {"twice", WORD_REPETITION},
    {"two", WORD_REPETITION}, {"unable", WORD_NEGATION | WORD_PRONOUN},
    {"unfortunately", WORD_NEUTRAL}, {"unreachable", NEGATED_ROUTE}, {"unsolvable", NEGATED_ROUTE},
    {"until", WORD_REPETITION}, {"upper", WORD_CORNER}, {"valid", WORD_NEUTRAL | WORD_SUCCESS},
    {"visit", WORD_TRIED}, {"visited", WORD_TRIED}, {"visiting", WORD_TRIED},
    {"visits", WORD_TRIED}, {"wait", WORD_REVISION}, {"wall", WORD_OTHER_SUBJECT},
    {"walled", FAILURE}, {"walls", WORD_OTHER_SUBJECT}, {"was", WORD_NEUTRAL},
    {"wasnt", WORD_NEGATION}, {"way", WORD_ROUTE_NOUN}, {"we", WORD_NEUTRAL | WORD_PRONOUN},
    {"with", WORD_NEUTRAL}, {"without", WORD_EXCEPTION}, {"wont", WORD_DENIAL},
    {"work", WORD_SUCCESS}, {"wrong", WORD_REJECTION}, {"yes", WORD_NEUTRAL | WORD_CONNECTIVE},
};
/* clang-format on */

/* The first byte decides most comparisons, which saves the call. */
static int compare_keywords(const void *key, const void *keyword)
{
    const int difference = *(const unsigned char *)key - *(const unsigned char *)keyword;
    return difference != 0 ? difference : memcmp(key, keyword, KEYWORD_SIZE);
}

/* Chinese has no spaces, so these keywords match anywhere in `word`. */
static unsigned classify_chinese_word(StringView word)
{
    unsigned classes = 0;
    /* 没有通路 ("no passage") is about the route, but 找不到文件 ("file not found") is not. */
    if (maze_sv_contains_keyword(word, "没有 无解 找不到") &&
        (maze_sv_equals_any_keyword(word, "没有 找不到") ||
         maze_sv_contains_keyword(word, "路 解 出口"))) {
        classes |= WORD_NO_ROUTE;
    }
    if (maze_sv_contains_keyword(word, "长度")) {
        classes |= WORD_LENGTH;
    }
    if (maze_sv_contains_keyword(word, "路径")) {
        classes |= WORD_NEUTRAL | WORD_LABEL;
    }
    return classes;
}

unsigned maze_classify_word(StringView word)
{
    /* Most one-letter words are moves, so they bypass the search. */
    if (word.length == 1) {
        const char letter = char_to_upper(word.bytes[0]);
        return letter == 'I' ? WORD_NEUTRAL | WORD_PRONOUN
                             : (char_is_one_of(letter, "AES") ? WORD_NEUTRAL : 0);
    }
    if (sv_has_any_bits(word, NON_ASCII_BITS)) {
        return classify_chinese_word(word);
    }
    if (word.length >= KEYWORD_SIZE) {
        return 0;
    }
    char key[KEYWORD_SIZE] = "";
    size_t length = 0;
    for (size_t i = 0; i < word.length; i++) {
        if (word.bytes[i] != '\'') {
            key[length++] = (char)(word.bytes[i] | LOWERCASE_BITS);
        }
    }
    const Keyword *keyword = bsearch(key, english_keywords, COUNT_OF(english_keywords),
                                     sizeof *english_keywords, compare_keywords);
    return keyword == NULL ? 0 : keyword->classes;
}

bool maze_parse_number_word(StringView word, long *number)
{
    /* 0 to 20, and then the multiples of ten. */
    static const char *const names[] = {
        "zero",    "one",       "two",      "three",    "four",   "five",     "six",      "seven",
        "eight",   "nine",      "ten",      "eleven",   "twelve", "thirteen", "fourteen", "fifteen",
        "sixteen", "seventeen", "eighteen", "nineteen", "twenty", "thirty",   "forty",    "fifty",
        "sixty",   "seventy",   "eighty",   "ninety",   "hundred"};
    for (long i = 0; i < (long)COUNT_OF(names); i++) {
        if (maze_sv_equals_any_keyword(word, names[i])) {
            *number = i <= 20 ? i : 20 + 10 * (i - 20);
            return true;
        }
    }
    return false;
}
