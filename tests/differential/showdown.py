"""Final stacks. Where they differ, ours must be exactly pokerkit's pots and hands, shared by our rule."""


def settle(theirs, our_stacks, tally):
    assert theirs.actor_index is None and theirs.stand_patter_or_discarder_index is None
    contested = sum(theirs.statuses) > 1
    if contested:
        expected, odd_chips, misplaced = _shared_our_way(theirs)
        assert our_stacks == expected
    while theirs.status:
        (theirs.kill_hand if theirs.can_kill_hand() else theirs.push_chips)()
    if our_stacks == theirs.stacks:
        return
    assert contested
    assert sum(our_stacks) == sum(theirs.stacks)
    moved = sum(max(0, ours - other) for ours, other in zip(our_stacks, theirs.stacks, strict=True))
    assert moved <= odd_chips + misplaced
    tally["odd chips" if moved <= odd_chips else "side pot with no low"] += 1


def _shared_our_way(theirs):
    """The stacks, the odd chips, and the chips in low halves that pokerkit makes with no low to win them."""
    stacks, odd_chips, misplaced = list(theirs.stacks), 0, 0
    # pokerkit joins side pots once their losers are out, and so halves fewer odd ones between two boards.
    odd_chips += sum(pot.amount % theirs.board_count for pot in theirs.pots)
    for board in theirs.board_indices:
        rankings = [list(theirs.get_up_hands(board, kind)) for kind in theirs.hand_type_indices]
        rankings = [hands for hands in rankings if any(hand is not None for hand in hands)]
        for pot in theirs.pots:
            amount = _dealt_round(pot.amount, theirs.board_count)[board]
            fields = [{i: hands[i] for i in pot.player_indices if hands[i] is not None} for hands in rankings]
            if not all(fields):
                misplaced += amount // 2
            fields = [field for field in fields if field]
            odd_chips += amount % len(rankings)
            for field, half in zip(fields, _dealt_round(amount, len(fields)), strict=True):
                best = max(field.values())
                winners = [index for index, hand in field.items() if hand == best]
                odd_chips += half % len(winners)
                for index, chips in zip(winners, _dealt_round(half, len(winners)), strict=True):
                    stacks[index] += chips
    return stacks, odd_chips, misplaced


def _dealt_round(chips, ways):
    return [len(range(place, chips, ways)) for place in range(ways)]
