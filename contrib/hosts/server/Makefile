# make [STATIC=1]
ifdef STATIC
package = civrules-static
CPPFLAGS += -DOWN_RULESETS='"$(shell pkg-config --variable=rulesets $(package))"'
else
package = civrules
LDFLAGS += -Wl,-rpath,$(shell pkg-config --variable=libdir $(package))
endif
CPPFLAGS += -std=c++17 $(shell pkg-config --cflags $(package))

objects = $(patsubst %.cpp,%.o,$(wildcard *.cpp))

server: $(objects)
	$(CXX) $(LDFLAGS) -o $@ $^ $(shell pkg-config --libs $(package))

$(objects): game.hpp
