-- T2: no run but a comparator may surface a planted negative.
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
where gate = 'planted_negatives'
