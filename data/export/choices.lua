-- ---- Choices ----------------------------------------------------------------------------

-- A stock client shows no question of a script's. So a person is asked in a message as a turn
-- begins, and answers with a policy slider, which Freeciv reads as that turn ends.

local MOST_CHOICES = 100

local function is_open(e, option)
  return not option.when or option.when(e)
end

local function default_option(e, choice)
  if choice.default and is_open(e, choice.options[choice.default]) then
    return choice.options[choice.default]
  end
  for _, option in ipairs(choice.options) do
    if is_open(e, option) then return option end
  end
end

local function option_by_weight(e, choice)
  local total, chosen = 0, nil
  for _, option in ipairs(choice.options) do
    local weight = is_open(e, option) and max(work_out(e, option.weight or 1) or 0, 0) or 0
    total = total + weight
    if weight > 0 and rand(total) < weight then chosen = option end
  end
  return chosen or default_option(e, choice)
end

local function count_choices(player)
  local open, pattern = 0, "%f[%w_]player=" .. whole(player.id) .. " "
  for i = 1, civrules_choices or 0 do
    open = open + (_G["civrules_choices_" .. i]:find(pattern) and 1 or 0)
  end
  return open
end

function act.choice(e, choice, amount)
  if not e.player or not e.player.is_alive then return nil end
  if e.player:is_human() then
    local function own(piece) return piece and piece.owner == e.player and 1 or nil end
    local fields = { owns_city = own(e.city), owns_unit = own(e.unit) }
    return count_choices(e.player) < MOST_CHOICES and put_off("civrules_choices", e, choice, fields)
      and amount or nil
  end
  local option = option_by_weight(e, choice)
  if option then post(option.rule, e) end
  return amount
end

local function slider_of(player)
  local slider = lists["slider"]
  return whole(effects.player_bonus(player, slider.type) - effects.world_bonus(slider.type)) & 31
end

-- The parts of a waiting choice, less what its player has lost, and the choice.
local function open_choice(fields)
  local e = parts_from(fields)
  if e.owns_city and e.city and e.city.owner ~= e.player then e.city = nil end
  if e.owns_unit and e.unit and e.unit.owner ~= e.player then e.unit = nil end
  return e, e.player and outcomes[fields.rule]
end

local function ask(e, choice)
  tell(e, choice.text)
  local usual, standing = default_option(e, choice), choice.options[slider_of(e.player)]
  for number, option in ipairs(choice.options) do
    tell(e, { number, ": ", render(e, option.text), is_open(e, option) and "" or " (Not possible now.)" })
  end
  if usual then
    tell(e, { 'Set the policy "', lists["slider"].name, '" to your answer. As it stands, that is: ',
      render(e, (standing and is_open(e, standing) and standing or usual).text) })
  end
end

-- There is one slider, so each person is asked one choice in a turn.
function hooks.ask_choices()
  local is_asked = {}
  for _, fields in ipairs(take_list("civrules_choices")) do
    local e, choice = open_choice(fields)
    if choice then
      fields.is_asked = not is_asked[e.player.id] and 1 or nil
      is_asked[e.player.id] = true
      if fields.is_asked then ask(e, choice) end
      add_to_list("civrules_choices", fields)
    end
  end
end

function hooks.answer_choices()
  for _, fields in ipairs(take_list("civrules_choices")) do
    local e, choice = open_choice(fields)
    if choice and not fields.is_asked then
      add_to_list("civrules_choices", fields)
    elseif choice then
      local option = choice.options[slider_of(e.player)]
      if not e.player:is_human() then option = option_by_weight(e, choice) end
      local is_answer = option and is_open(e, option)
      option = is_answer and option or default_option(e, choice)
      if option then
        tell(e, { is_answer and "You have decided: " or "It is decided for you: ", render(e, option.text) })
        post(option.rule, e)
      end
    end
  end
  settle(REMOVES_PIECES)
end
