// Before piece.frag, for pieces that are one colour throughout: they then cost under half.

#define FLAT
