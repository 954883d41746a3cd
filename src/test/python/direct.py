"""Prints the return of a fixed action on a changed Hopper, without the bridge."""

import sys

import gymnasium as gym
import mujoco
import numpy as np

env = gym.make("Hopper-v5", healthy_reward=3.0)
model = env.unwrapped.model
model.body_mass[2], model.opt.gravity[2] = 6, -5
mujoco.mj_setConst(model, env.unwrapped.data)
env.reset(seed=int(sys.argv[1]))
total = 0.0
for _ in range(50):
    _, reward, terminated, _, _ = env.step(np.float32([0.25, -0.125, 0.5]))
    total += float(reward)
    if terminated:
        break
print(total)
