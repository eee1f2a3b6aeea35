#pragma once
#include <cstdlib>
inline double knob(const char* name, double fallback) { const char* v = std::getenv(name); return v ? std::atof(v) : fallback; }
#define K(name, fallback) ([]{ static const double v = knob(name, fallback); return v; }())
