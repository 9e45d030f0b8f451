/* Most changes to single bytes end in jansson, which tells the fuzzer nothing. These keep a line
 * whole, or put an awkward value in place of a number. */
#include <glib.h>
#include <stdint.h>
#include <string.h>

#define NUMBER_LETTERS "0123456789.e-"

size_t LLVMFuzzerMutate (uint8_t *data, size_t size, size_t max_size);
size_t LLVMFuzzerCustomMutator (uint8_t *data, size_t size, size_t max_size, unsigned seed);
size_t LLVMFuzzerCustomCrossOver (const uint8_t *data, size_t size, const uint8_t *other,
    size_t other_size, uint8_t *out, size_t max_size, unsigned seed);

static const char *const awkward_values[] = { "0", "-0.0", "1", "-1", "2", "3", "7", "0.5", "0.999",
  "16", "100", "2100", "16000", "1e-9", "1e-40", "1e-300", "5e-324", "-5e-324", "2147483648",
  "4294967296", "1e12", "-1e12", "1e19", "3e38", "1e39", "1e200", "1.7976931348623157e308",
  "-1.7976931348623157e308", "nan", "inf", "null", "true", "\"\"", "[]", "{}" };

typedef struct {
  gsize start, length;
} Span;

/* With its line feed. */
static Span
pick_line (const GString *text, GRand *dice)
{
  gsize start = g_rand_int (dice) % (text->len + 1);

  while (start > 0 && text->str[start - 1] != '\n')
    start--;

  gsize length = strcspn (text->str + start, "\n");

  return (Span){ start, MIN (length + 1, text->len - start) };
}

static void
replace_number (GString *text, GRand *dice)
{
  gsize start = g_rand_int (dice) % (text->len + 1);

  start += strcspn (text->str + start, G_CSET_DIGITS);
  while (start > 0 && strchr (NUMBER_LETTERS, text->str[start - 1]))
    start--;
  g_string_erase (text, start, strspn (text->str + start, NUMBER_LETTERS));
  g_string_insert (text, start, awkward_values[g_rand_int (dice) % G_N_ELEMENTS (awkward_values)]);
}

static void
borrow_line (GString *text, const GString *from, GRand *dice)
{
  Span line = pick_line (from, dice), before = pick_line (text, dice);

  g_string_insert_len (text, before.start + before.length, from->str + line.start, line.length);
}

static void
remove_line (GString *text, GRand *dice)
{
  Span line = pick_line (text, dice);

  g_string_erase (text, line.start, line.length);
}

static size_t
copy_out (const GString *text, uint8_t *out, size_t max_size)
{
  memcpy (out, text->str, MIN (text->len, max_size));
  return MIN (text->len, max_size);
}

size_t
LLVMFuzzerCustomMutator (uint8_t *data, size_t size, size_t max_size, unsigned seed)
{
  g_autoptr (GRand) dice = g_rand_new_with_seed (seed);
  g_autoptr (GString) text = g_string_new_len ((const char *) data, size);
  int roll = g_rand_int_range (dice, 0, 10);

  if (roll < 4)
    return LLVMFuzzerMutate (data, size, max_size);
  if (roll < 8)
    replace_number (text, dice);
  else if (roll < 9)
    borrow_line (text, text, dice);
  else
    remove_line (text, dice);
  return copy_out (text, data, max_size);
}

size_t
LLVMFuzzerCustomCrossOver (const uint8_t *data, size_t size, const uint8_t *other,
    size_t other_size, uint8_t *out, size_t max_size, unsigned seed)
{
  g_autoptr (GRand) dice = g_rand_new_with_seed (seed);
  g_autoptr (GString) text = g_string_new_len ((const char *) data, size);
  g_autoptr (GString) from = g_string_new_len ((const char *) other, other_size);

  borrow_line (text, from, dice);
  return copy_out (text, out, max_size);
}
