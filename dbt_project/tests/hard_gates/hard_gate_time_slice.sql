-- T1: no fragment or source may be dated after the run's cutoff.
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
where gate = 'time_slice'
