"""Words of headlines, each with those that say the opposite."""

_PAIRS = """wins/loses win/lose won/lost approves/rejects approve/reject approved/rejected accepts/rejects
    passes/rejects passed/failed rises/falls rise/fall rose/fell jumps/drops soars/plunges gains/loses
    raises/cuts raise/cut increases/decreases increase/decrease higher/lower high/low confirms/denies
    admits/denies backs/opposes supports/opposes support/oppose endorses/denounces praises/slams
    defends/attacks upholds/overturns allows/bans allow/ban allows/blocks guilty/innocent
    convicted/acquitted alive/dead survives/dies opens/closes reopens/closes hires/fires freed/jailed
    signs/vetoes legal/illegal succeeds/fails success/failure victory/defeat leads/trails begins/ends
    joins/quits true/false real/fake positive/negative best/worst better/worse strong/weak profit/loss
    surplus/deficit agrees/refuses expands/shrinks lifts/imposes resumes/suspends will/won't can/can't
    is/isn't does/doesn't did/didn't was/wasn't likely/unlikely
    more/less more/fewer up/down above/below most/least highest/lowest older/younger"""
OPPOSITES: dict[str, list[str]] = {}
for _first, _second in (pair.split("/") for pair in _PAIRS.split()):
    OPPOSITES.setdefault(_first, []).append(_second)
    OPPOSITES.setdefault(_second, []).append(_first)
