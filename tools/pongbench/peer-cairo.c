/* It draws in place, on whole pixels where it can, and shrinks the video once for the ball and all
 * its ghosts. The sizes are pongoverlay's defaults. */
#include "tools/pongbench/peer-cairo.h"

#include <cairo.h>
#include <math.h>

#define BALL_RADIUS 0.05
#define PADDLE_WIDTH 0.02
#define PADDLE_HEIGHT 0.18
#define PADDLE_MARGIN 0.04
#define N_GHOSTS 8
#define GHOST_SECONDS 0.04
#define N_DASHES 15

typedef struct {
  double x, y;
} Point;

/* Goes from 0 to 1 and back as @crossings goes from 0 to 2. */
static double
bounce (double crossings)
{
  return fabs (remainder (crossings, 2));
}

static Point
find_ball (const GstVideoInfo *info, double seconds)
{
  double radius = BALL_RADIUS * info->height;
  double left = (PADDLE_MARGIN + PADDLE_WIDTH) * info->width + radius;

  return (Point){ left + (info->width - 2 * left) * bounce (0.5 + 0.315 * seconds),
    radius + (info->height - 2 * radius) * bounce (0.5 + 0.1925 * seconds) };
}

static void
add_box (cairo_t *cairo, double x, double y, double width, double height)
{
  cairo_rectangle (cairo, round (x), round (y), round (width), round (height));
}

/* Returns the whole frame in a square of @side pixels. Bilinear is the cheapest smooth filter. */
static cairo_surface_t *
shrink_video (cairo_surface_t *frame, const GstVideoInfo *info, int side)
{
  cairo_surface_t *small = cairo_image_surface_create (CAIRO_FORMAT_RGB24, side, side);
  cairo_t *cairo = cairo_create (small);

  cairo_scale (cairo, (double) side / info->width, (double) side / info->height);
  cairo_set_source_surface (cairo, frame, 0, 0);
  cairo_pattern_set_filter (cairo_get_source (cairo), CAIRO_FILTER_BILINEAR);
  cairo_paint (cairo);
  cairo_destroy (cairo);
  return small;
}

static void
add_zero (cairo_t *cairo, double centre, double top, double stroke)
{
  add_box (cairo, centre - 1.5 * stroke, top, 3 * stroke, stroke);
  add_box (cairo, centre - 1.5 * stroke, top + 4 * stroke, 3 * stroke, stroke);
  add_box (cairo, centre - 1.5 * stroke, top, stroke, 5 * stroke);
  add_box (cairo, centre + 0.5 * stroke, top, stroke, 5 * stroke);
}

static void
draw_court (cairo_t *cairo, double width, double height, Point ball)
{
  double paddle_top = CLAMP (ball.y - PADDLE_HEIGHT * height / 2, 0, (1 - PADDLE_HEIGHT) * height);

  cairo_set_source_rgb (cairo, 0, 0, 0);
  cairo_paint (cairo);

  for (int i = 0; i < N_DASHES; i++)
    add_box (cairo, 0.498 * width, (i + 0.25) * height / N_DASHES, 0.004 * width,
        0.5 * height / N_DASHES);
  for (int side = -1; side <= 1; side += 2) {
    double paddle_centre = 0.5 + side * (0.5 - PADDLE_MARGIN - PADDLE_WIDTH / 2);

    add_zero (cairo, (0.5 + side * 0.1) * width, 0.05 * height, round (0.018 * height));
    add_zero (cairo, (0.5 + side * 0.15) * width, 0.05 * height, round (0.018 * height));
    add_box (cairo, (paddle_centre - PADDLE_WIDTH / 2) * width, paddle_top, PADDLE_WIDTH * width,
        PADDLE_HEIGHT * height);
  }
  cairo_set_source_rgb (cairo, 1, 1, 1);
  cairo_fill (cairo);
}

/* @age is 0 for the ball, and nearly 1 for the last ghost. */
static void
draw_ball (cairo_t *cairo, cairo_surface_t *video, Point centre, double age)
{
  double radius = cairo_image_surface_get_width (video) / 2.0;

  cairo_save (cairo);
  cairo_set_source_surface (cairo, video, round (centre.x - radius), round (centre.y - radius));
  cairo_arc (cairo, centre.x, centre.y, radius * (1 - age / 2), 0, 2 * G_PI);
  cairo_clip (cairo);
  cairo_paint_with_alpha (cairo, age > 0 ? (1 - age) / 2 : 1);
  cairo_restore (cairo);
}

static void
on_draw (GstElement *overlay, cairo_t *cairo, guint64 time, guint64 duration, GstVideoInfo *info)
{
  double seconds = (double) time / GST_SECOND;
  cairo_surface_t *video =
      shrink_video (cairo_get_target (cairo), info, (int) ceil (2 * BALL_RADIUS * info->height));

  draw_court (cairo, info->width, info->height, find_ball (info, seconds));
  for (int i = N_GHOSTS; i >= 0; i--)
    draw_ball (cairo, video, find_ball (info, seconds - i * GHOST_SECONDS), i / (N_GHOSTS + 1.0));
  cairo_surface_destroy (video);
}

void
bench_peer_cairo_prepare (GstElement *overlay, const GstVideoInfo *info)
{
  g_signal_connect (overlay, "draw", G_CALLBACK (on_draw), (gpointer) info);
}
