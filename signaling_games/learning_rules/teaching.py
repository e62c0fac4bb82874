"""Give a learner a habit, whatever its rule."""

import numpy as np

from signaling_games.learning_rules.rule import Rule

FAILURES, SUCCESSES = 20, 200


def teach(rule: Rule, memory: np.ndarray, cues: np.ndarray, choices: np.ndarray) -> np.ndarray:
    """A copy of a table that has seen each cue's other options fail, and its choice succeed."""
    lesson = dict(zip(cues.tolist(), choices.tolist(), strict=True))
    if any(lesson[cue] != choice for cue, choice in zip(cues, choices, strict=True)):
        raise ValueError("that convention can't be learned: it asks two things of one urn")
    memory = memory.copy()
    for cue, choice in lesson.items():
        rivals = [o for o in range(memory.shape[2] - rule.black_balls) if o != choice]
        for rival in rivals * FAILURES:
            rule.learn(memory, cue, rival, 0.0)
    for cue, choice in [*lesson.items()] * SUCCESSES:
        rule.learn(memory, cue, choice, 1.0)
    return memory
