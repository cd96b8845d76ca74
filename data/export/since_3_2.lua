-- ---- What Freeciv 3.2 added -------------------------------------------------------------

function act.add_hit_points(e, _, amount)
  if not e.unit then return nil end
  edit.unit_add_hitpoints(e.unit, max(amount, 1 - hp(e)), "killed", nil)
  return amount
end

function act.add_moves(e, _, amount)
  if not e.unit then return nil end
  edit.unit_add_movepoints(e.unit, amount)
  return amount
end
