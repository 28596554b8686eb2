-- A violation under a name that no hard-gate test selects would reject a run and still let `gate` pass.
select
    run_id,
    gate
from {{ ref('gate_violations') }}
where gate not in ('planted_negatives', 'groundedness', 'novelty', 'time_slice')
