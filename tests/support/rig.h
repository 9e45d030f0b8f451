/* A pipeline round a pongoverlay, through which a test passes one frame at a time. */
#pragma once

#include "tests/support/picture.h"

#define NO_TIMESTAMP (-1.0)

/* On white video, leaves the ball as the only bright thing. */
#define ONLY_BALL " paddle-color=0 trail-length=0 particles=false "

typedef struct {
  GstElement *pipeline, *source, *overlay, *sink;
} Rig;

/* Playing, between glupload and gldownload. */
Rig *rig_new (const char *properties);
/* Likewise, with another overlay @element. */
Rig *rig_new_with (const char *element, const char *properties);

/* Still in NULL. @middle stands between the source and the sink, and names an element "overlay". */
Rig *rig_new_custom (const char *middle);

void rig_play (Rig *rig);

/* Fails the test if the pipeline posted an error that nobody took. */
void rig_free (Rig *rig);

/* Sets properties as gst-launch does: "mode=manual score-left=3". */
void rig_set (Rig *rig, const char *properties);

guint rig_get_port (Rig *rig);

Picture *rig_paint (Rig *rig, const Picture *video, double seconds);

/* One frame through a new rig. */
Picture *paint_once (const char *properties, const Picture *video, double seconds);

/* The texts of the warnings so far, a line each. */
char *rig_pop_warnings (Rig *rig);

/* Waits for an error, stops the pipeline and returns the text. */
char *rig_await_error (Rig *rig);

/* The text of the error with which @rig fails to start. */
char *rig_fail_to_start (Rig *rig);

/* Waits for an element message of this name, and drops those before it. */
GstStructure *rig_await_message (Rig *rig, const char *name);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (Rig, rig_free)
