// Read before each grammar's C source. Tree-sitter generates a lexer as one loop around a switch of
// hundreds of states, which is slow to run, and costly for V8 to optimise. These macros make that
// function answer for one character only, and a small loop keeps its answers in a table.
#if __has_include("tree_sitter/parser.h")
#include "tree_sitter/parser.h"

#define TABLE_STATES 512
#define TABLE_CHARACTERS 128

// What a state does with a character.
typedef struct {
  TSSymbol symbol;
  uint16_t next : 12;
  bool is_known : 1;
  bool accepts : 1;
  bool goes_on : 1;
  bool skips : 1;
} Move;

// Stands in for the real lexer while the generated function is asked for one move.
typedef struct {
  TSLexer lexer;
  bool is_at_end;
  bool accepts;
  bool skips;
  TSStateId next;
} Probe;

typedef bool Step(TSLexer *, TSStateId);

#undef START_LEXER
#define START_LEXER()                     \
  bool skip = false, eof = false;         \
  int32_t lookahead = lexer->lookahead;   \
  goto start;                             \
  next_state:                             \
  ((Probe *)lexer)->next = state;         \
  ((Probe *)lexer)->skips = skip;         \
  return true;                            \
  start:                                  \
  (void)eof;

#undef ACCEPT_TOKEN
#define ACCEPT_TOKEN(symbol)        \
  ((Probe *)lexer)->accepts = true; \
  lexer->result_symbol = symbol;

#undef END_STATE
#define END_STATE() return false;

static inline bool probe_is_at_end(const TSLexer *lexer) { return ((const Probe *)lexer)->is_at_end; }

static inline Move ask(Step *step, TSStateId state, int32_t character, bool is_at_end) {
  Probe probe = {.lexer = {.lookahead = character, .eof = probe_is_at_end}, .is_at_end = is_at_end};
  bool goes_on = step(&probe.lexer, state);
  if (probe.next >= 1 << 12) __builtin_trap();
  return (Move){probe.lexer.result_symbol, probe.next, true, probe.accepts, goes_on, probe.skips};
}

__attribute__((noinline, unused)) static Move learn(Step *step, TSStateId state, const TSLexer *lexer, Move *slot) {
  Move move = ask(step, state, lexer->lookahead, lexer->eof(lexer));
  if (!slot) return move;
  // A state accepts its token whatever follows, and the later of two marks is the one that counts.
  if (move.accepts && move.goes_on && ask(step, move.next, 0, false).accepts) move.accepts = false;
  return *slot = move;
}

static inline bool lex(Step *step, Move table[][TABLE_CHARACTERS], TSLexer *lexer, TSStateId state) {
  for (bool has_token = false;;) {
    // The end of the text reads as character 0.
    int32_t character = lexer->lookahead;
    Move *slot = character > 0 && character < TABLE_CHARACTERS && state < TABLE_STATES ? &table[state][character] : 0;
    Move move = slot && slot->is_known ? *slot : learn(step, state, lexer, slot);
    if (move.accepts) {
      has_token = true;
      lexer->result_symbol = move.symbol;
      lexer->mark_end(lexer);
    }
    if (!move.goes_on) return has_token;
    lexer->advance(lexer, move.skips);
    state = move.next;
  }
}

#define TABLE_LEXER(name)                                                \
  __attribute__((noinline, minsize)) static Step name##_step;            \
  static inline bool name(TSLexer *lexer, TSStateId state) {             \
    static Move table[TABLE_STATES][TABLE_CHARACTERS];                   \
    return lex(name##_step, table, lexer, state);                        \
  }

TABLE_LEXER(ts_lex)
TABLE_LEXER(ts_lex_keywords)

// A grammar defines these with brackets, and names them without in its TSLanguage.
#define ts_lex(...) ts_lex_step(__VA_ARGS__)
#define ts_lex_keywords(...) ts_lex_keywords_step(__VA_ARGS__)
#endif
