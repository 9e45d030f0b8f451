#include <string.h>

#include "tools/pongctl/host/host.h"
#include "tools/pongctl/host/view.h"

#define STEPS_A_FRAME (PONG_STEPS_PER_SECOND / 30)
/* Those who do not play get every third frame, in turns, which evens out the load. */
#define TURNS 3
/* Someone who leaves a long queue moves everyone up, so that is told only this often. */
#define FRAMES_A_ROLL 15

/* Takes over @message. */
static void
revise (Bulletin *bulletin, json_t *message)
{
  if (json_equal (bulletin->message, message)) {
    json_decref (message);
    return;
  }
  json_decref (bulletin->message);
  g_free (bulletin->text);
  *bulletin = (Bulletin){ message, pong_message_encode (message), bulletin->edition + 1 };
}

void
host_clear_bulletins (Host *host)
{
  for (BulletinKind kind = 0; kind < N_BULLETINS; kind++) {
    json_decref (host->bulletins[kind].message);
    g_free (host->bulletins[kind].text);
  }
}

static void
deliver (const Bulletin *bulletin, BulletinKind kind, const GPtrArray *clients)
{
  g_autoptr (GPtrArray) peers = g_ptr_array_new ();

  for (guint i = 0; i < clients->len; i++) {
    Client *client = clients->pdata[i];

    if (client->editions[kind] != bulletin->edition &&
        (kind < BULLETIN_STYLE || client->is_operator)) {
      client->editions[kind] = bulletin->edition;
      g_ptr_array_add (peers, client->peer);
    }
  }
  if (peers->len > 0)
    pong_ws_send_to_all ((PongWsPeer **) peers->pdata, peers->len, bulletin->text);
}

static void
tell_member (const Hosted *hosted, const Member *member, guint place)
{
  Client *client = member->client;

  if (!client)
    return;

  Standing standing = { TRUE, member->status, member->seat, place, g_str_hash (member->name),
    hosted->game->get_tally ? hosted->game->get_tally (hosted->state, member) : 0 };

  if (memcmp (&standing, &client->told, sizeof standing) != 0) {
    client->told = standing;
    pong_message_send (client->peer, view_describe_you (hosted, member, place, NULL));
  }
}

static void
tell_members (const Hosted *hosted, gboolean all)
{
  guint place = 0;

  for (GList *link = hosted->roster->players.head; link; link = link->next)
    tell_member (hosted, link->data, 0);
  for (GList *link = hosted->roster->queue.head; link; link = link->next) {
    const Member *member = link->data;
    const Client *client = member->client;

    place += member->status == MEMBER_QUEUED;
    if (all || (client && !client->told.known))
      tell_member (hosted, member, member->status == MEMBER_QUEUED ? place : 0);
  }
}

static gboolean
gets_every_frame (const Client *client)
{
  return client->is_operator || (client->member && client->member->status == MEMBER_PLAYING) ||
      client->editions[BULLETIN_LOOK] == 0;
}

/* Another frame for one that still waits would come stale, and put a busy host further behind. */
static gboolean
is_due (const Client *client, gint64 frame_number)
{
  return gets_every_frame (client) ||
      ((frame_number + client->turn) % TURNS == 0 && pong_ws_peer_get_backlog (client->peer) == 0);
}

void
host_broadcast (Host *host, unsigned events)
{
  gint64 frame_number = *host->hosted.roster->steps / STEPS_A_FRAME;
  gboolean is_regular = *host->hosted.roster->steps % STEPS_A_FRAME == 0;
  json_t *look, *frame;

  if (host->clients.length == 0 || !(events || is_regular))
    return;

  g_autoptr (GPtrArray) clients = g_ptr_array_sized_new (host->clients.length);

  for (GList *link = host->clients.head; link; link = link->next) {
    Client *client = link->data;

    if (events || is_due (client, frame_number))
      g_ptr_array_add (clients, client);
  }

  view_describe_scene (&host->hosted, studio_get_style (host->studio), events, &look, &frame);
  revise (&host->bulletins[BULLETIN_LOOK], look);
  revise (&host->bulletins[BULLETIN_ROOM], view_describe_room (&host->hosted));
  revise (&host->bulletins[BULLETIN_FRAME], frame);
  if (host->operators > 0) {
    revise (&host->bulletins[BULLETIN_STYLE],
        json_pack ("{s:s, s:o}", "type", "style", "params", studio_describe_style (host->studio)));
    revise (&host->bulletins[BULLETIN_PANEL], host_describe_panel (host));
  }
  /* Pages take silence for a dead connection, so a frame goes out even if nothing has moved. */
  host->bulletins[BULLETIN_FRAME].edition++;

  for (BulletinKind kind = 0; kind < N_BULLETINS; kind++)
    deliver (&host->bulletins[kind], kind, clients);
  tell_members (&host->hosted, is_regular && frame_number % FRAMES_A_ROLL == 0);
}
