/* Chores that each of pongcast's pipelines needs. */
#pragma once

#include <gst/gst.h>

/* A pipeline from a description. The error for a missing element says what to install. */
GstElement *pipeline_new (GError **error, const char *format, ...) G_GNUC_PRINTF (2, 3);

/* Sets a property of the element of that name. */
void pipeline_set (
    GstElement *pipeline, const char *element, const char *property, const char *value);

/* Waits for the pipeline's end (TRUE) or its error, for at most @timeout. */
gboolean pipeline_await_end (GstElement *pipeline, GstClockTime timeout, GError **error);

/* @error must not be NULL. */
gboolean pipeline_play (GstElement *pipeline, GError **error);
