/* A rally's run of nearly identical returns, and the kick that ends it.
 * Aims are those of pong_stroke_aim (). */
#pragma once

#include "sim/random.h"

/* All zeros at a serve. */
typedef struct {
  double slope; /* the size of the latest aim: a zigzag repeats just as a line does */
  int length;   /* returns in a row that were aimed about so */
} PongRut;

/* Counts a return, as it was aimed before any kick. */
void pong_rut_note (PongRut *rut, double aim);

/* The @aim just noted, kicked if more than two like it came before. Else @random is left alone. */
double pong_rut_kick (const PongRut *rut, double aim, PongRandom *random);
