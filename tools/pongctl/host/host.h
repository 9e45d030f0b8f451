/* What the parts of pongctl host share. All of it belongs to the main loop. */
#pragma once

#include "tools/pongctl/host/gate.h"
#include "tools/pongctl/host/studio.h"

typedef enum {
  CLOSE_WRONG_TOKEN = 4001,
  CLOSE_KICKED = 4002,
  CLOSE_FULL = 4003,
  CLOSE_REPLACED = 4005,
  CLOSE_CODE_CHANGED = 4006,
} CloseCode;

/* Messages that are sent when they change. The last two are for operators. */
typedef enum {
  BULLETIN_LOOK,
  BULLETIN_ROOM,
  BULLETIN_FRAME,
  BULLETIN_STYLE,
  BULLETIN_PANEL,
  N_BULLETINS
} BulletinKind;

typedef struct {
  json_t *message;
  char *text;
  guint edition; /* from 1 */
} Bulletin;

/* What a member is told again when it changes. */
typedef struct {
  gboolean known;
  MemberStatus status;
  guint seat, place, name_hash, tally;
} Standing;

typedef struct {
  PongWsPeer *peer;
  GList link; /* in the host's clients */
  gboolean is_operator;
  Member *member;              /* NULL for someone who only watches */
  guint turn;                  /* which of the frames it gets, if it does not get all */
  guint editions[N_BULLETINS]; /* the latest that it was sent */
  Standing told;
} Client;

typedef struct {
  Door door;
  Hosted hosted;
  Gate *gate;
  Studio *studio;
  char *join_url;
  GQueue clients;
  guint operators, arrivals;
  Bulletin bulletins[N_BULLETINS];
} Host;

/* clients.c: who gets in, and what players say. */
void host_hear_clients (Host *host);
void host_send_away (Host *host, Client *client, CloseCode code, const char *reason);
void host_on_dismiss (Member *member, Dismissal why, gpointer host);
void host_forget_clients (Host *host);
/* Has the game's one of @handlers answer @message. FALSE if none is for its type. */
gboolean host_dispatch (
    Host *host, Client *client, const Handler *handlers, json_t *message, Member *member);

/* operator.c */
void host_obey (Host *host, Client *client, json_t *message);
json_t *host_describe_panel (const Host *host);
void host_change_code (Host *host);

/* broadcast.c: what clients are told after a step with these events. */
void host_broadcast (Host *host, unsigned events);
void host_clear_bulletins (Host *host);
