#include <string.h>

#include "tools/pongctl/host/host.h"
#include "tools/pongctl/host/view.h"

#define STEPS_A_FRAME (PONG_STEPS_PER_SECOND / 30)
/* Those who hold no paddle get every third frame, in turns, which evens out the load. */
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
tell_member (const Room *room, const Member *member, guint place)
{
  Client *client = member ? member->client : NULL;

  if (!client)
    return;

  Standing standing = { TRUE, member->status, member->side, place, g_str_hash (member->name) };

  if (memcmp (&standing, &client->told, sizeof standing) != 0) {
    client->told = standing;
    pong_message_send (client->peer, view_describe_you (room, member, place, NULL));
  }
}

static void
tell_members (const Room *room, gboolean all)
{
  guint place = 0;

  for (PongSide side = PONG_LEFT; side < PONG_N_SIDES; side++)
    tell_member (room, room->sides[side].member, 0);
  for (GList *link = room->queue.head; link; link = link->next) {
    const Member *member = link->data;
    const Client *client = member->client;

    place += member->status == MEMBER_QUEUED;
    if (all || (client && !client->told.known))
      tell_member (room, member, member->status == MEMBER_QUEUED ? place : 0);
  }
}

static gboolean
gets_every_frame (const Client *client)
{
  return client->is_operator || (client->member && client->member->status == MEMBER_PLAYING) ||
      client->editions[BULLETIN_LOOK] == 0;
}

void
host_broadcast (Host *host, unsigned events)
{
  gint64 frame_number = host->room.show.steps / STEPS_A_FRAME;
  gboolean is_regular = host->room.show.steps % STEPS_A_FRAME == 0;
  json_t *look, *frame;

  if (host->clients.length == 0 || !(events || is_regular))
    return;

  g_autoptr (GPtrArray) clients = g_ptr_array_sized_new (host->clients.length);

  for (GList *link = host->clients.head; link; link = link->next) {
    Client *client = link->data;

    if (events || gets_every_frame (client) || (frame_number + client->turn) % TURNS == 0)
      g_ptr_array_add (clients, client);
  }

  view_describe_scene (&host->room.show, studio_get_style (host->studio), events, &look, &frame);
  revise (&host->bulletins[BULLETIN_LOOK], look);
  revise (&host->bulletins[BULLETIN_ROOM], view_describe_room (&host->room));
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
  tell_members (&host->room, is_regular && frame_number % FRAMES_A_ROLL == 0);
}
