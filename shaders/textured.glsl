// Opens a program for all pieces but the flat ones, which is smaller and compiles sooner.

#define ONLY_TEXTURED
