noinst_LIBRARIES += libai.a
ai_libs = libai.a $(game_libs)

nodist_libai_a_SOURCES = src/ai/batch.cpp
EXTRA_libai_a_SOURCES = \
  src/ai/adviser.cpp src/ai/adviser.hpp \
  src/ai/arms.cpp src/ai/arms.hpp \
  src/ai/campaign.cpp src/ai/campaign.hpp \
  src/ai/caravans.cpp src/ai/caravans.hpp \
  src/ai/citizens.cpp src/ai/citizens.hpp \
  src/ai/computer_player.cpp src/ai/computer_player.hpp \
  src/ai/diplomacy.cpp src/ai/diplomacy.hpp \
  src/ai/errands.cpp src/ai/errands.hpp \
  src/ai/ferries.cpp src/ai/ferries.hpp \
  src/ai/government.cpp src/ai/government.hpp \
  src/ai/lore.cpp src/ai/lore.hpp \
  src/ai/military.cpp src/ai/military.hpp \
  src/ai/production.cpp src/ai/production.hpp \
  src/ai/raiders.cpp src/ai/raiders.hpp \
  src/ai/realm.cpp src/ai/realm.hpp \
  src/ai/research.cpp src/ai/research.hpp \
  src/ai/seat.cpp src/ai/seat.hpp \
  src/ai/settling.cpp src/ai/settling.hpp \
  src/ai/sites.cpp src/ai/sites.hpp \
  src/ai/tactics.cpp src/ai/tactics.hpp \
  src/ai/treasury.cpp src/ai/treasury.hpp \
  src/ai/valuation.cpp src/ai/valuation.hpp
