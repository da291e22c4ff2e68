"""The front ends that only read and print lines. None of them imports Textual.

`json_seat` and `plain` are seats, built on `seat`; `headless` keeps a table; `nearby` and `reports`
print lists; `learn` and `review` teach. `telling`, `news`, `choosing`, `commands`, `setting`,
`speech`, `club` and `evening` are the parts of `plain`.
"""
