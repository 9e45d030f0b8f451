/* RTMP and SRT. */

#include "tools/pongcast/target.h"

#include <string.h>

#define PATIENCE (4 * GST_SECOND)

static gboolean
check_rtmp (Target *target, GError **error)
{
  const char *path = g_uri_get_path (target->link.address.url);
  const char *last_slash = strrchr (path, '/');

  /* rtmp2sink's own complaint would be "Host is not set". */
  if (last_slash && last_slash > path + 1 && last_slash[1])
    return TRUE;
  g_set_error (error, G_OPTION_ERROR, G_OPTION_ERROR_BAD_VALUE,
      "an RTMP URL needs an application and a key: %s/APP/KEY", target->link.address.name);
  return FALSE;
}

static GstElement *
build_with_url (Target *target, const char *video, const char *property, GError **error)
{
  GstElement *pipeline = target_pipeline_new (target, video, TARGET_AAC "! mux.", error);

  if (pipeline)
    pipeline_set (pipeline, "sink", property, target->link.address.text);
  return pipeline;
}

static GstElement *
build_rtmp (Target *target, GError **error)
{
  return build_with_url (target,
      "! h264parse ! flvmux name=mux streamable=true ! rtmp2sink name=sink sync=false async=false",
      "location", error);
}

static gboolean
check_srt (Target *target, GError **error)
{
  if (g_uri_get_port (target->link.address.url) > 0)
    return TRUE;
  g_set_error (error, G_OPTION_ERROR, G_OPTION_ERROR_BAD_VALUE, "an SRT URL needs a port: %s:PORT",
      target->link.address.name);
  return FALSE;
}

static GstElement *
build_srt (Target *target, GError **error)
{
  GstElement *pipeline = build_with_url (target,
      "! h264parse ! mpegtsmux name=mux alignment=7 ! srtsink name=sink sync=false async=false",
      "uri", error);

  /* Its own retries are silent, and resume between key frames. Before 1.22 this does nothing. */
  if (pipeline)
    pipeline_set (pipeline, "sink", "auto-reconnect", "false");
  return pipeline;
}

const TargetKind rtmp_target = { MEDIA_H264, PATIENCE, .check = check_rtmp, .build = build_rtmp };
const TargetKind srt_target = { MEDIA_H264, PATIENCE, .check = check_srt, .build = build_srt };
