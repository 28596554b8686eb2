-- T5: no surfaced pair may be asserted by a fragment from before the cutoff.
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
where gate = 'novelty'
