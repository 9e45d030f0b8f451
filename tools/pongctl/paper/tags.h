/* What each tag means. Sheets that people have printed depend on these numbers. */
#pragma once

enum {
  TAG_CORNER = 0, /* four, clockwise from the top left; their centres are the court's corners */
  TAG_PADDLE = 4, /* two, either for either side */
  TAG_DIAL = 6,
  TAG_PROJECTED_CORNER = 7, /* four more, which the overlay draws; pong.vert says where */
};

#define N_CORNERS 4
#define N_PADDLE_TAGS 2

static inline const char *
corner_name (int corner)
{
  return (const char *[]){ "top left", "top right", "bottom right", "bottom left" }[corner];
}
