"""Runs a DXIL shader from its listing. A value is a Python number, or None where it is undefined.

`group` gives a wave real buffers. `world` gives one thread a made-up world, to compare two compilers' code: each read
of an input, buffer or texture gets an answer that depends only on what is read, so equivalent programs leave the same
effects.
"""
