-- T4: each step of a surfaced chain must cite a fragment that has a source.
select
    run_name,
    gold_set,
    drug,
    disease,
    message,
    folder,
    file,
    line
from {{ ref('gate_violations') }}
where gate = 'groundedness'
