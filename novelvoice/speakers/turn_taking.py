"""Weigh every way in which a window's quotes could be shared out, exactly."""

import torch
from torch import Tensor

LINKS = 3
"""A speaker is the same as one turn back, as two turns back, or as both."""


def marginals(alone: Tensor, links: Tensor) -> Tensor:
    """Take (turns, candidates) and (turns, LINKS) scores; return (turns, candidates) logits.

    This is the forward-backward pass of a second-order chain. A state is the last two speakers.
    """
    turns, candidates = alone.shape
    same, cube = torch.eye(candidates), (candidates,) * 3
    as_last, as_last_but_one = same[None].expand(cube), same[:, None].expand(cube)
    patterns = torch.stack([as_last, as_last_but_one, as_last * as_last_but_one]).flatten(1)
    possible = torch.arange(turns)[:, None] >= torch.tensor([1, 2, 2])
    steps = (((links * possible) @ patterns).view(turns, *cube) + alone[:, None, None]).unbind()
    forward, backward = [torch.zeros_like(same)], [torch.zeros_like(same)]
    for step in steps:
        forward.append((forward[-1][:, :, None] + step).logsumexp(0))
    for step in steps[:0:-1]:
        backward.append((backward[-1][None] + step).logsumexp(2))
    return (torch.stack(forward[1:]) + torch.stack(backward[::-1])).logsumexp(1)
