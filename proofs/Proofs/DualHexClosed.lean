import Proofs.DualHex

/-! The proofs of the Rust code speak of least closed sets, and the theorems of paths. They are the same. -/
namespace DualHex

variable {stones more seeds set next : Cell → Prop} {n : Nat} {b : Board}

/-- `set` has each of `stones` that is a seed, or that touches one of `stones` in `set`. -/
def Closed (stones seeds set : Cell → Prop) : Prop :=
  ∀ c, stones c → (seeds c ∨ ∃ p, set p ∧ stones p ∧ Adjacent p c) → set c

/-- `set` is closed, and lies within every closed set. -/
def LeastClosed (stones seeds set : Cell → Prop) : Prop :=
  Closed stones seeds set ∧ ∀ rival, Closed stones seeds rival → ∀ c, set c → rival c

/-- The least closed set is the set of stones that a path joins to a seed. -/
theorem least_closed_iff (least : LeastClosed stones seeds set) (c : Cell) :
    set c ↔ ∃ p, seeds p ∧ Path Adjacent stones p c := by
  constructor
  · refine least.2 (fun c => ∃ p, seeds p ∧ Path Adjacent stones p c) ?_ c
    rintro c stone (seed | ⟨q, ⟨p, seed, path⟩, _, touches⟩)
    · exact ⟨c, seed, .single stone⟩
    · exact ⟨p, seed, path.step touches stone⟩
  · rintro ⟨p, seed, path⟩
    induction path with
    | single stone => exact least.1 _ stone (.inl seed)
    | step path touches stone ih => exact least.1 _ stone (.inr ⟨_, ih, path.last, touches⟩)

/-- With no stones, the empty set is the least closed one. -/
theorem least_closed_start : LeastClosed (fun _ => False) seeds (fun _ => False) :=
  ⟨fun _ stone _ => stone, fun _ _ _ absent => absent.elim⟩

/-- After stones are added, a closed set is least if it lies within every closed set that has the old one. -/
theorem least_closed_step (least : LeastClosed stones seeds set) (grows : ∀ c, stones c → more c)
    (closed : Closed more seeds next)
    (within : ∀ rival, (∀ c, set c → rival c) → Closed more seeds rival → ∀ c, next c → rival c) :
    LeastClosed more seeds next := by
  refine ⟨closed, fun rival isClosed => within rival (least.2 rival ?_) isClosed⟩
  intro c stone reason
  exact isClosed c (grows c stone)
    (reason.imp id fun ⟨p, inside, old, touches⟩ => ⟨p, inside, grows p old, touches⟩)

/-- A player is connected exactly when the least closed set from their first side meets their last. -/
theorem connected_iff_least_closed {player : Player} {axis : Axis}
    (least : LeastClosed (· ∈ owned b player axis) (sides player · = 0) set) :
    Connected n b player axis ↔ ∃ q, set q ∧ sides player q + 1 = n := by
  simp only [Connected, least_closed_iff least]
  exact ⟨fun ⟨p, q, first, last, path⟩ => ⟨q, ⟨p, first, path⟩, last⟩,
    fun ⟨q, ⟨p, first, path⟩, last⟩ => ⟨p, q, first, last, path⟩⟩

end DualHex
