// Opens a program for only those pieces that are one colour throughout. They then cost under half.

#define ONLY_FLAT
