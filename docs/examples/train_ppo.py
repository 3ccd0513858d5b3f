"""Teach a network Connect Four with MaskablePPO. It needs `pip install sb3-contrib`."""

from sb3_contrib import MaskablePPO

from rules_engine.rl import gymnasium_env

STEPS, GAMES = 100_000, 1_000

env = gymnasium_env("connect-four", opponent="random", flat=True)
model = MaskablePPO("MlpPolicy", env, seed=1)


def wins():
    won = 0
    for seed in range(GAMES):
        observation, _ = env.reset(seed=seed)
        over = False
        while not over:
            action, _ = model.predict(
                observation, action_masks=env.action_masks(), deterministic=True
            )
            observation, reward, over, _, _ = env.step(action)
        won += reward > 0
    return won


print(f"untrained, it wins {wins()} of {GAMES} games against the random bot")
model.learn(STEPS)
print(f"after {STEPS:,} steps, it wins {wins()}")
