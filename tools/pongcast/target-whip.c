/* WebRTC, by WHIP. */

#include <ifaddrs.h>
#include <libsoup/soup.h>
#include <net/if.h>
#include <string.h>

#define GST_USE_UNSTABLE_API
#include <gst/webrtc/webrtc.h>

#include "tools/pongcast/target.h"
#include "tools/pongcast/whip-http.h"

#define PATIENCE (8 * GST_SECOND)
#define CONNECT_US (8 * G_TIME_SPAN_SECOND)
/* webrtcbin does not notice a server that is gone, but its reports stop. Servers send them every 1
 * to 7.5 s, so the silence that counts follows the gaps that we have seen. */
#define MIN_SILENCE_US (3 * G_TIME_SPAN_SECOND)
#define FIRST_SILENCE_US (8 * G_TIME_SPAN_SECOND)
#define MAX_SILENCE_US (15 * G_TIME_SPAN_SECOND)
#define GAPS_TO_LEARN 3

typedef enum { AWAITING_CAPS, GATHERING, CONNECTING, CONNECTED } Step;

typedef struct {
  GstElement *webrtc;
  GUri *endpoint, *url;
  Step step;
  gint64 deadline;

  int reports; /* atomic */
  int reports_seen, gaps;
  gint64 last_report, longest_gap;
} Session;

static char *
get_token (const Target *target)
{
  const char *own = g_uri_get_fragment (target->link.address.url);
  char *token = own ? g_uri_unescape_string (own, NULL) : g_strdup (g_getenv (WHIP_TOKEN_VARIABLE));

  if (token && !*g_strstrip (token))
    g_clear_pointer (&token, g_free);
  return token;
}

static gboolean
check (Target *target, GError **error)
{
  g_autoptr (GstElementFactory) ice = gst_element_factory_find ("nicesink");
  g_autofree char *token = get_token (target);

  address_add_secret (&target->link.address, token);
  if (token && !g_regex_match_simple ("^[ -~]+$", token, G_REGEX_RAW | G_REGEX_DOLLAR_ENDONLY, 0))
    g_set_error_literal (
        error, G_OPTION_ERROR, G_OPTION_ERROR_BAD_VALUE, "a WHIP token is one line of ASCII");
  else if (!*g_uri_get_host (target->link.address.url))
    g_set_error_literal (
        error, G_OPTION_ERROR, G_OPTION_ERROR_BAD_VALUE, "a WHIP URL needs a host");
  else if (!ice)
    g_set_error_literal (error, G_IO_ERROR, G_IO_ERROR_NOT_FOUND,
        "WHIP needs GStreamer's nice plugin: install gstreamer1.0-nice");
  else
    return TRUE;
  return FALSE;
}

static gboolean
has_only_loopback (void)
{
  struct ifaddrs *interfaces = NULL;
  gboolean other = FALSE;

  getifaddrs (&interfaces);
  for (const struct ifaddrs *next = interfaces; next; next = next->ifa_next) {
    other |= next->ifa_addr && next->ifa_addr->sa_family != AF_PACKET &&
        (next->ifa_flags & (IFF_RUNNING | IFF_LOOPBACK)) == IFF_RUNNING;
  }
  freeifaddrs (interfaces);
  return !other;
}

static void
set_up_ice (GstElement *webrtc)
{
  g_autoptr (GObject) agent = NULL;
  gboolean added;

  g_object_get (webrtc, "ice-agent", &agent, NULL);
  g_object_set (agent, "ice-tcp", FALSE, NULL);
  /* With no address at all, gathering would never end. */
  if (has_only_loopback ())
    g_signal_emit_by_name (agent, "add-local-ip-address", "127.0.0.1", &added);
}

static void
only_send (GstElement *webrtc)
{
  g_autoptr (GArray) transceivers = NULL;

  g_signal_emit_by_name (webrtc, "get-transceivers", &transceivers);
  for (guint i = 0; i < transceivers->len; i++)
    g_object_set (g_array_index (transceivers, GObject *, i), "direction",
        GST_WEBRTC_RTP_TRANSCEIVER_DIRECTION_SENDONLY, NULL);
}

static void
count_report (Session *session)
{
  g_atomic_int_inc (&session->reports);
}

static GstElement *
build (Target *target, GError **error)
{
  g_autofree char *url = g_strdup (target->link.address.text + strlen ("whip+"));
  GstElement *pipeline = target_pipeline_new (target,
      "is-live=true ! h264parse ! rtph264pay config-interval=-1 aggregate-mode=zero-latency "
      "mtu=1200 ! "
      "application/x-rtp,media=video,encoding-name=H264,payload=96 ! webrtcbin name=webrtc "
      "bundle-policy=max-bundle",
      "is-live=true ! audioconvert ! opusenc bitrate=128000 ! rtpopuspay ! "
      "application/x-rtp,media=audio,encoding-name=OPUS,payload=111 ! webrtc.",
      error);

  if (!pipeline)
    return NULL;

  Session *session = target->data = g_new0 (Session, 1);

  session->webrtc = gst_bin_get_by_name (GST_BIN (pipeline), "webrtc");
  session->endpoint = g_uri_parse (
      g_strdelimit (url, "#", '\0'), SOUP_HTTP_URI_FLAGS | G_URI_FLAGS_PARSE_RELAXED, NULL);
  session->deadline = g_get_monotonic_time () + CONNECT_US;
  set_up_ice (session->webrtc);
  only_send (session->webrtc);

  g_autoptr (GstElement) rtp = gst_bin_get_by_name (GST_BIN (session->webrtc), "rtpbin");

  g_signal_connect_swapped (rtp, "on-ssrc-active", G_CALLBACK (count_report), session);
  return pipeline;
}

/* Emits one of webrtcbin's actions, and waits for its reply, which may be empty. */
static GstStructure *
ask (Session *session, const char *action, gpointer argument, GError **error)
{
  GstPromise *promise = gst_promise_new ();

  g_signal_emit_by_name (session->webrtc, action, argument, promise);

  const GstStructure *reply = gst_promise_wait (promise) == GST_PROMISE_RESULT_REPLIED
      ? gst_promise_get_reply (promise)
      : NULL;
  GstStructure *copy = reply ? gst_structure_copy (reply) : gst_structure_new_empty ("reply");

  gst_promise_unref (promise);
  if (gst_structure_get (copy, "error", G_TYPE_ERROR, error, NULL))
    gst_clear_structure (&copy);
  return copy;
}

static gboolean
has_all_caps (const Session *session)
{
  for (GList *pad = session->webrtc->sinkpads; pad; pad = pad->next) {
    if (!gst_pad_has_current_caps (pad->data))
      return FALSE;
  }
  return TRUE;
}

static gboolean
make_offer (Session *session, GError **error)
{
  g_autoptr (GstStructure) created = ask (session, "create-offer", NULL, error);
  g_autoptr (GstWebRTCSessionDescription) offer = NULL;

  if (!created)
    return FALSE;
  gst_structure_get (created, "offer", GST_TYPE_WEBRTC_SESSION_DESCRIPTION, &offer, NULL);

  g_autoptr (GstStructure) set = ask (session, "set-local-description", offer, error);

  session->step = GATHERING;
  return set != NULL;
}

static gboolean
take_answer (Session *session, const char *text, GError **error)
{
  GstSDPMessage *sdp = NULL;

  gst_sdp_message_new_from_text (text, &sdp);

  g_autoptr (GstWebRTCSessionDescription) answer =
      gst_webrtc_session_description_new (GST_WEBRTC_SDP_TYPE_ANSWER, sdp);

  if (gst_sdp_message_medias_len (sdp) != 2) {
    g_set_error_literal (
        error, G_IO_ERROR, G_IO_ERROR_INVALID_DATA, "the answer is not WHIP's; check the URL");
    return FALSE;
  }

  g_autoptr (GstStructure) set = ask (session, "set-remote-description", answer, error);

  session->step = CONNECTING;
  return set != NULL;
}

static gboolean
send_offer (Target *target, Session *session, GError **error)
{
  g_autoptr (GstWebRTCSessionDescription) offer = NULL;
  g_autofree char *token = get_token (target);

  g_object_get (session->webrtc, "local-description", &offer, NULL);

  g_autofree char *text = gst_sdp_message_as_text (offer->sdp);
  g_autofree char *answer =
      whip_post_offer (session->endpoint, token, text, &session->url, target->link.stop, error);

  session->deadline = g_get_monotonic_time () + CONNECT_US;
  return answer && take_answer (session, answer, error);
}

static void
follow_reports (Session *session)
{
  int reports = g_atomic_int_get (&session->reports);
  gint64 now = g_get_monotonic_time ();
  gint64 gap = session->last_report ? now - session->last_report : 0;

  if (reports == session->reports_seen)
    return;
  /* It wears off as time passes, so that one hiccup does not slow every later recovery. */
  session->longest_gap = MAX (session->longest_gap - gap, gap);
  session->reports_seen = reports;
  session->last_report = now;
  session->deadline = now +
      (session->gaps++ < GAPS_TO_LEARN
              ? FIRST_SILENCE_US
              : CLAMP (3 * session->longest_gap, MIN_SILENCE_US, MAX_SILENCE_US));
}

static gboolean
watch (Target *target, GstElement *pipeline, GError **error)
{
  Session *session = target->data;
  GstWebRTCICEGatheringState gathering;
  GstWebRTCPeerConnectionState connection;

  g_object_get (
      session->webrtc, "ice-gathering-state", &gathering, "connection-state", &connection, NULL);
  if (session->step == AWAITING_CAPS && has_all_caps (session))
    return make_offer (session, error);
  if (session->step == GATHERING && gathering == GST_WEBRTC_ICE_GATHERING_STATE_COMPLETE)
    return send_offer (target, session, error);
  if (session->step == CONNECTING && connection == GST_WEBRTC_PEER_CONNECTION_STATE_CONNECTED) {
    session->step = CONNECTED;
    session->deadline = g_get_monotonic_time () + FIRST_SILENCE_US;
    target_ask_for_key_frame (target);
    link_set_live (&target->link);
  }
  if (session->step == CONNECTED)
    follow_reports (session);
  if (connection < GST_WEBRTC_PEER_CONNECTION_STATE_FAILED &&
      g_get_monotonic_time () < session->deadline)
    return TRUE;
  g_set_error_literal (error, G_IO_ERROR, G_IO_ERROR_TIMED_OUT,
      session->step == CONNECTED ? "the server has gone silent"
                                 : "WebRTC did not connect; is UDP to the server blocked?");
  return FALSE;
}

static LinkFate
finish (Target *target, GstElement *pipeline, const GError *fault)
{
  g_autofree Session *session = g_steal_pointer (&target->data);
  g_autofree char *token = get_token (target);

  if (!session)
    return LINK_RETRY;
  if (session->url)
    whip_delete_session (session->endpoint, token, session->url);
  /* Its threads count reports into the session. */
  gst_element_set_state (pipeline, GST_STATE_NULL);
  gst_object_unref (session->webrtc);
  g_clear_pointer (&session->url, g_uri_unref);
  g_uri_unref (session->endpoint);
  return LINK_RETRY;
}

const TargetKind whip_target = { MEDIA_H264, PATIENCE, check, NULL, build, watch, finish };
