//! Draws a frame.
