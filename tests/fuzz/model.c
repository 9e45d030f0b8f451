/* A model's outputs, through decoding and the tracker to regions and the flock. It stands in for
 * gst/detect/network.h, so it needs no ONNX Runtime.
 *
 * The first line is the model's width and height, and then "motion" to use that too. Each other is
 * one of:
 *
 *   shape A B...                               the output's, which is then zeros
 *   box N X Y W H PRESENCE BIRD KITE AIRPLANE  floats for candidate N
 *   noise SEED SCALE                           every float, up to SCALE; with 0, any bits
 *   video W H                                  the frames' size
 *   frames N MS                                N frames, MS apart; the first loads the model
 */
#include <stdlib.h>
#include <string.h>

#include "gst/detect/birds.h"
#include "gst/detect/network.h"
#include "gst/detect/yolo.h"
#include "scene/duck/duck.h"
#include "tests/fuzz/fuzz.h"

#define MAX_MODEL_SIDE 96
#define MAX_VIDEO_SIDE 200
#define MAX_FLOATS 20000
#define MAX_FRAMES 40
#define MAX_GAP_MS 5000
#define V8_FIELDS 84

struct PongNetwork {
  PongTensor input, output;
  gsize floats; /* in the output */
};

typedef struct {
  PongNetwork network;
  gboolean uses_motion;
  PongBirds *birds;
  PongControl *overlay;
  PongStill frame;
  PongLuma luma;
  int frames;
} Run;

static Run run;
/* The model has a thread of its own, and runs only while this one waits for it. */
static GAsyncQueue *turns;

PongNetwork *
pong_network_open (const char *path, PongTensor *input, GError **error)
{
  *input = run.network.input;
  return &run.network;
}

void
pong_network_free (PongNetwork *network)
{
}

static void
check_decoding (const PongNetwork *network)
{
  g_autoptr (GArray) sightings = g_array_new (FALSE, FALSE, sizeof (PongSighting));
  const PongTensor *output = &network->output;
  PongYolo yolo;

  if (pong_yolo_init (
          &yolo, network->input.shape[3], network->input.shape[2], output->shape, output->rank))
    pong_yolo_decode (&yolo, output->values, sightings);
  for (guint i = 0; i < sightings->len; i++) {
    const PongSighting *sighting = &g_array_index (sightings, PongSighting, i);
    const PongBox *box = &sighting->box;

    g_assert_true (box->w > 0 && box->w <= yolo.width && box->x >= 0 && box->x <= yolo.width);
    g_assert_true (box->h > 0 && box->h <= yolo.height && box->y >= 0 && box->y <= yolo.height);
    g_assert_true (sighting->confidence > 0 && sighting->confidence <= 1);
  }
}

gboolean
pong_network_run (PongNetwork *network, PongTensor *output, GError **error)
{
  g_async_queue_pop (turns);
  check_decoding (network);
  *output = network->output;
  return TRUE;
}

/* A frame waits for the look before it, so that nothing depends on timing. */
FUZZ_WRAPPER gpointer __wrap_g_async_queue_try_pop (GAsyncQueue *looks);

gpointer
__wrap_g_async_queue_try_pop (GAsyncQueue *looks)
{
  g_async_queue_push (turns, &run);
  return g_async_queue_pop (looks);
}

static void
set_shape (const char *line)
{
  PongTensor output = { 0 };
  gsize floats = 1;

  for (; output.rank < PONG_MAX_RANK && g_ascii_isdigit (*line); output.rank++) {
    output.shape[output.rank] = fuzz_take_integer (&line, 0, MAX_FLOATS / MAX (floats, 1));
    floats *= output.shape[output.rank];
  }
  output.values = g_new0 (float, floats);
  g_free (run.network.output.values);
  run.network.output = output;
  run.network.floats = floats;
}

static void
set_box (const char *line)
{
  /* Where the box, the presence and COCO's three classes are. Columns have no presence. */
  static const int in_a_row[] = { 0, 1, 2, 3, 4, 19, 38, 9 };
  static const int in_a_column[] = { 0, 1, 2, 3, 4, 18, 37, 8 };
  const gint64 *shape = run.network.output.shape;
  gsize candidate = fuzz_take_integer (&line, 0, MAX_FLOATS);

  for (guint i = 0; i < G_N_ELEMENTS (in_a_row); i++) {
    gsize place = shape[1] == V8_FIELDS ? in_a_column[i] * shape[2] + candidate
                                        : candidate * shape[2] + in_a_row[i];
    float value = strtof (line, (char **) &line);

    if (place < run.network.floats)
      run.network.output.values[place] = value;
  }
}

static void
set_noise (const char *line)
{
  g_random_set_seed (fuzz_take_integer (&line, 0, G_MAXINT));

  float scale = strtof (line, NULL);

  for (gsize i = 0; i < run.network.floats; i++) {
    union {
      guint32 bits;
      float number;
    } noise = { g_random_int () };

    run.network.output.values[i] = scale == 0 ? noise.number : scale * (noise.bits / 0x1p32F);
  }
}

static void
set_video (const char *size)
{
  int width = fuzz_take_integer (&size, 1, MAX_VIDEO_SIDE);
  int height = fuzz_take_integer (&size, 1, MAX_VIDEO_SIDE);

  gst_video_info_set_format (&run.frame.info, GST_VIDEO_FORMAT_RGB, width, height);
  gst_clear_buffer (&run.frame.buffer);
  run.frame.buffer = gst_buffer_new_wrapped (g_malloc0 (run.frame.info.size), run.frame.info.size);
  pong_luma_resize (&run.luma, width, height);
  memset (run.luma.pixels, 0, (gsize) width * height);
  pong_control_set_video (run.overlay, &(PongVideo){ width, height, (double) width / height });
}

static void
check_region (const PongRegion *region)
{
  g_assert_cmpint (region->id, >, 0);
  /* On an edge, rounding may put it a hair outside, until the detector clamps it. */
  g_assert_true (fabs (region->x - 0.5) <= 0.5 && fabs (region->y - 0.5) <= 0.5);
  g_assert_true (region->w > 0 && region->h > 0);
  g_assert_true (region->confidence > 0 && region->confidence <= 1);
  g_assert_true (isfinite (region->w + region->h + region->vx + region->vy));
}

static void
show_frame_after (int milliseconds)
{
  g_autoptr (GArray) regions = g_array_new (FALSE, FALSE, sizeof (PongRegion));
  g_autoptr (GError) error = NULL;
  PongScene scene;
  PongNews news;

  run.frame.seconds += milliseconds / 1e3;
  if (!pong_birds_find (run.birds, &run.frame, &run.luma, regions, &error))
    g_assert_true (g_utf8_validate (error->message, -1, NULL));
  for (guint i = 0; i < regions->len; i++)
    check_region (&g_array_index (regions, PongRegion, i));

  g_autoptr (GstStructure) found = pong_regions_to_structure (regions, GST_CLOCK_TIME_NONE);
  g_autoptr (json_t) message = pong_regions_to_json (found);

  pong_control_see (run.overlay, message, run.frame.seconds);
  fuzz_check_frame (run.overlay, run.frame.seconds, &scene, &news);
}

static void
show_frames (const char *line)
{
  int count = fuzz_take_integer (&line, 0, MAX_FRAMES - run.frames);
  int milliseconds = fuzz_take_integer (&line, 0, MAX_GAP_MS);

  if (!run.birds) {
    g_async_queue_push (turns, &run);
    /* The path only has to be readable. */
    run.birds = pong_birds_new (".", run.uses_motion, NULL);
  }
  for (; run.birds && count > 0; count--, run.frames++)
    show_frame_after (milliseconds);
}

static void
play (const char *line)
{
  if (fuzz_take_word (&line, "shape"))
    set_shape (line);
  else if (fuzz_take_word (&line, "box"))
    set_box (line);
  else if (fuzz_take_word (&line, "noise"))
    set_noise (line);
  else if (fuzz_take_word (&line, "video"))
    set_video (line);
  else if (fuzz_take_word (&line, "frames"))
    show_frames (line);
}

void
fuzz_one (const char *input, gsize size)
{
  g_auto (GStrv) lines = fuzz_split_lines (input, size);
  g_autoptr (PongControl) overlay = pong_control_new (&duck_game);
  const char *model = lines[0];
  int width = fuzz_take_integer (&model, 1, MAX_MODEL_SIDE);
  int height = fuzz_take_integer (&model, 1, MAX_MODEL_SIDE);
  g_autofree float *picture = g_new (float, (gsize) 3 * width * height);

  if (!gst_is_initialized ()) {
    g_setenv ("GST_REGISTRY_DISABLE", "yes", TRUE);
    gst_init (NULL, NULL);
  }
  turns = g_async_queue_new ();
  run = (Run){ .network.input = { picture, { 1, 3, height, width }, 4 },
    .uses_motion = fuzz_take_word (&model, "motion"),
    .overlay = overlay };
  set_video ("64 48");
  for (GStrv line = lines + 1; *line; line++)
    play (*line);

  g_async_queue_push (turns, &run);
  g_clear_pointer (&run.birds, pong_birds_free);
  g_async_queue_unref (turns);
  gst_buffer_unref (run.frame.buffer);
  g_free (run.luma.pixels);
  g_free (run.network.output.values);
}
