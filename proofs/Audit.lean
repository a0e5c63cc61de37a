import Lean
import Proofs.AnnuvinEndings
import Proofs.AnnuvinLegs
import Proofs.AnnuvinSymmetry
import Proofs.AnnuvinWitnesses
import Proofs.DualHexClosed
import Proofs.DualHexMedian
import Proofs.DualHexSymmetry
import Proofs.DualHexWitnesses

/-! Fails unless every declaration of the model and the proofs rests on the standard axioms alone,
and unless the engine runs the very definitions that were proved. -/
open Lean Elab Command

def allowedAxioms : List Name := [``propext, ``Classical.choice, ``Quot.sound]

run_cmd do
  let env ← getEnv
  let modules := env.header.moduleNames
  for folder in ["Model", "Proofs"] do
    for file in ← System.FilePath.walkDir folder do
      let module := (file.withExtension "").components.foldl Name.str .anonymous
      if file.extension == some "lean" && !modules.contains module then
        throwError "{file} is not imported by Audit.lean"
  let mut theorems := 0
  for module in modules, data in env.header.moduleData do
    unless [`Model, `Proofs].contains module.getRoot do continue
    for constant in data.constants do
      let name := constant.name
      for used in ← collectAxioms name do
        unless allowedAxioms.contains used do throwError "{name} depends on the axiom {used}"
      if (Compiler.getImplementedBy? env name).isSome || isExtern env name then
        throwError "{name} runs other code than its definition"
      if constant matches .thmInfo _ then theorems := theorems + 1
  if theorems == 0 then throwError "no theorems were found"
  logInfo m!"Every declaration uses only {allowedAxioms}."
