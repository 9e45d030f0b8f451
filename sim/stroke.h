/* How a ball is sent on its way: serves and returns. */
#pragma once

#include "sim/court.h"
#include "sim/random.h"

/* The highest speed of a return, under full pressure. A match's pace multiplies it. */
#define PONG_MAX_BALL_SPEED 4.0

PongBall pong_stroke_serve (PongSide server, int points_played);

/* Where @ball meets @paddle, which sets the angle: from -1, steepest up, to 1, steepest down. */
double pong_stroke_aim (const PongBall *ball, const PongCourt *court, const PongPaddle *paddle);

/* Sends @ball back at @aim. @heat, from 0 to 1, makes the return faster
 * and wilder; at 0, @random is left alone. */
void pong_stroke_return (PongBall *ball, double aim, double heat, PongRandom *random);
