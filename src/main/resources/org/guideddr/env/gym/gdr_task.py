"""A Gymnasium environment, its named parameters, and the instances that play its episodes."""

import math
import re
import struct
import sys
from typing import Any

import gymnasium as gym
import numpy as np

import gdr_parameters as parameters
from gdr_parameters import Refusal

OUTCOME = struct.Struct("<d??")
LARGEST = 1e9
# MuJoCo takes any number, and a normal distribution would otherwise draw negative masses.
LEAST = {r"model\.body_(mass|inertia)": 1e-6, r"model\.\w+_(friction|damping|armature)": 0}
PROBE_STEPS = 20


class Task:
    def __init__(self, name: str, names: list[str]) -> None:
        self.name, self.names = f"gym:{name}", names
        env = self.first(name)
        self.spec = env.spec
        self.check_spaces(env)
        self.actions = env.action_space
        self.low, self.high = (
            np.ravel(b).astype(float) for b in (self.actions.low, self.actions.high)
        )
        self.even = bool(np.all(self.high == self.high[0]) and np.all(self.low == -self.high))
        self.size = math.prod(env.observation_space.shape)
        self.order = np.dtype([("slot", "<i4"), ("action", "<f4", self.actions.shape)])
        creator = self.spec.entry_point
        creator = creator if callable(creator) else gym.envs.registration.load_env_creator(creator)
        self.defaults = parameters.arguments(creator, env.unwrapped)
        self.arguments = [n for n in names if parameters.find(self.defaults, n) is not None]
        self.nominal = [self.resolve(n, env.unwrapped) for n in names]
        self.reusable = self.forgets(env)
        env.close()
        # Each slot's instance, and the arguments that it was built with.
        self.slots: dict[int, tuple[Any, dict[str, float]]] = {}

    def first(self, name: str) -> Any:
        if name.count(":") > 1 or name.startswith((":", ".")):
            raise Refusal(f"{self.name} is neither gym:ID nor gym:MODULE:ID")
        try:
            return gym.make(name, disable_env_checker=True)
        except (gym.error.Error, ImportError) as error:
            module, colon, bare = name.rpartition(":")
            if isinstance(error, ImportError) or bare in gym.registry:
                raise Refusal(f"cannot make {self.name}: {error}") from error
            valid = [f"gym:{module}{colon}{known}" for known in gym.registry]
            raise Refusal("environment", self.name, valid) from error

    def make(self, values: dict[str, float]) -> Any:
        given = parameters.changed(self.defaults, values)
        return gym.make(self.spec, disable_env_checker=True, **given)

    def check_spaces(self, env: Any) -> None:
        for kind, space in ("actions", env.action_space), ("observations", env.observation_space):
            if not isinstance(space, gym.spaces.Box):
                raise Refusal(f"{self.name} has {type(space).__name__} {kind}, but needs a Box")
        if env.action_space.dtype.kind != "f":
            raise Refusal(f"{self.name} has integer actions, but needs continuous ones")
        if max(np.abs(env.action_space.low).max(), np.abs(env.action_space.high).max()) > 1e30:
            raise Refusal(f"{self.name} has unbounded actions, but needs finite bounds")

    def resolve(self, name: str, env: Any) -> Any:
        """A parameter's nominal value. An argument wins: its attribute may be set too late."""
        nominal = parameters.find(self.defaults if name in self.arguments else env, name)
        if nominal is None:
            raise Refusal(f"{self.name} parameter", name, parameters.names(self.defaults, env))
        if name not in self.arguments:
            other = self.make({})
            try:
                parameters.assign(other.unwrapped, parameters.parse(name), float(not nominal))
            except (AttributeError, TypeError, ValueError) as error:
                raise Refusal(f"{name} of {self.name} cannot be set: {error}") from error
            finally:
                other.close()
            if parameters.find(env, name) != nominal:
                raise Refusal(f"{name} is shared by all instances of {self.name}, so cannot vary")
        return nominal

    def forgets(self, env: Any) -> bool:
        """Whether a seeded reset wipes out earlier episodes. If not, each needs a new instance."""

        def trace(seed: int) -> list[Any]:
            seen: list[Any] = [self.encode(env.reset(seed=seed)[0])]
            for unit in np.random.default_rng(seed).random((PROBE_STEPS, self.low.size)):
                action = (self.low + unit * (self.high - self.low)).astype(self.actions.dtype)
                observation, reward, *over, _ = env.step(action.reshape(self.actions.shape))
                seen += self.encode(observation), np.asarray(reward).tobytes()
                if any(over):
                    break
            return seen

        # A Box2D world's memory of its contacts shows too seldom for a short probe.
        return not hasattr(env.unwrapped, "world") and trace(0) == [trace(1), trace(0)][1]

    def description(self) -> dict[str, Any]:
        described = []
        for name, nominal in zip(self.names, self.nominal, strict=True):
            least = next((low for key, low in LEAST.items() if re.match(key, name)), -LARGEST)
            low, high = (0, 1) if isinstance(nominal, bool) else (least, LARGEST)
            described.append(
                {
                    "name": name,
                    "nominal": min(max(float(nominal), low), high),
                    "allowed": {"low": low, "high": high},
                    "description": "an argument" if name in self.arguments else "an attribute",
                }
            )
        threshold = float(self.spec.reward_threshold or 0)
        return {
            "observationSize": self.size,
            "actionSize": self.low.size,
            "actionBound": self.high[0] if self.even else 1,
            "actionRanges": [
                {"low": low, "high": high}
                for low, high in zip(self.low, self.high, strict=True)
                if not self.even
            ],
            "horizon": self.spec.max_episode_steps or 1000,
            "successThreshold": threshold if math.isfinite(threshold) else 0,
            "parameters": described,
        }

    def reset(self, request: bytes) -> bytes:
        """From a slot, a seed and the parameters' values to the first observation."""
        slot, seed, *numbers = struct.unpack(f"<ii{len(self.names)}d", request)
        values = dict(zip(self.names, numbers, strict=True))
        arguments = {name: values.pop(name) for name in self.arguments}
        env, built = self.slots.get(slot, (None, None))
        if env is None or built != arguments or not self.reusable:
            if env is not None:
                env.close()
            env = self.make(arguments)
            self.slots[slot] = env, arguments
        for name, value in values.items():
            parameters.assign(env.unwrapped, parameters.parse(name), value)
        mujoco, model = sys.modules.get("mujoco"), getattr(env.unwrapped, "model", None)
        if values and mujoco and isinstance(model, mujoco.MjModel):
            mujoco.mj_setConst(model, env.unwrapped.data)
        observation, _ = env.reset(seed=seed)
        for name, value in values.items():
            held = parameters.find(env.unwrapped, name)
            if held is None or not math.isclose(held, parameters.like(held, value), rel_tol=1e-6):
                raise Refusal(f"{self.name} does not keep {name} = {value}: a reset leaves {held}")
        return self.encode(observation)

    def step(self, request: bytes) -> bytes:
        """From slots and their actions to rewards, endings, time-outs and observations."""
        orders = np.frombuffer(request, self.order)
        actions = orders["action"]
        if not self.even:
            shares = (actions.reshape(len(orders), -1).astype(float) + 1) / 2
            scaled = self.low + shares * (self.high - self.low)
            actions = scaled.clip(self.low, self.high).reshape(actions.shape)
        actions = actions.astype(self.actions.dtype)
        reply = []
        for slot, action in zip(orders["slot"].tolist(), actions, strict=True):
            observation, reward, terminated, truncated, _ = self.slots[slot][0].step(action)
            reward = reward if isinstance(reward, float) else np.asarray(reward).item()
            reply += [OUTCOME.pack(reward, terminated, truncated), self.encode(observation)]
        return b"".join(reply)

    def encode(self, observation: Any) -> bytes:
        flat = np.asarray(observation, "<f4")
        if flat.size != self.size:
            raise ValueError(f"an observation has {flat.size} numbers, and its space {self.size}")
        return flat.tobytes()

    def close(self) -> None:
        for env, _ in self.slots.values():
            env.close()
