"""Calls for the pool's tests. Each begins by giving the id of its process."""

import os
import time


def spin(seconds):
    yield os.getpid()
    end = time.process_time() + seconds
    while time.process_time() < end:
        pass
    yield os.nice(0)


def hoard(megabytes):
    yield os.getpid()
    held = []
    for number in range(megabytes):
        held.append(bytes([number % 255 + 1]) * 2**20)
        time.sleep(0.001)


def crash(secret):
    yield int(secret)
