"""Runs GLSL on llvmpipe and WGSL on Dawn."""
