/* Video frames that tests make and measure. */
#pragma once

#include <gst/video/video.h>

typedef struct {
  GstVideoFrame frame; /* mapped */
} Picture;

typedef struct {
  int value[4]; /* R, G, B, A or Y, Cb, Cr */
} Color;

/* The pixels of a region whose first component is above a level. */
typedef struct {
  int count;
  double x, y; /* their centre, in pixels from the top left corner */
  int left, top, width, height;
} Blob;

/* @fields are those of raw video caps, with 60 frames a second unless they say otherwise. */
Picture *picture_new (const char *fields, Color color);
Picture *picture_new_white (const char *format, int width, int height);
Picture *picture_from_sample (GstSample *sample);
GstBuffer *picture_to_buffer (const Picture *picture);
void picture_free (Picture *picture);

/* Takes over @picture, and gives it with rows that are @padding pixels longer. */
Picture *picture_pad (Picture *picture, int padding);

/* @x and @y count the frame's pixels, whatever the component. */
guint8 *picture_at (const Picture *picture, int component, int x, int y);

void picture_fill_noise (Picture *picture);

/* @grey has a byte for each pixel, and no padding. Chroma is left as it is. */
void picture_draw_grey (Picture *picture, const guint8 *grey);

/* How many frames of a video file pass @test. */
int picture_count_in_file (const char *path, gboolean (*test) (const Picture *picture));

Blob picture_find_in (const Picture *picture, int level, GstVideoRectangle region);
Blob picture_find (const Picture *picture, int level);

/* The largest difference in any component of any pixel. */
int picture_distance (const Picture *a, const Picture *b);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (Picture, picture_free)

#define assert_near(value, expected, slack)                                                        \
  ck_assert_double_eq_tol (value, expected, (slack) + 1e-9)
