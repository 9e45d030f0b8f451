/* How a ball is sent on its way: serves and returns. */
#pragma once

#include "sim/court.h"
#include "sim/random.h"

/* The fastest that a ball ever flies, under full pressure. */
#define PONG_MAX_BALL_SPEED 4.0

PongBall pong_stroke_serve (PongSide server, int points_played);

/* Sends @ball back from the @paddle that it has met. @heat, from 0 to 1, makes the return faster
 * and wilder; at 0, @random is left alone. */
void pong_stroke_return (PongBall *ball, const PongCourt *court, const PongPaddle *paddle,
    double heat, PongRandom *random);
