# Cooks a level whenever one of its files has changed:  make COOK=../../build/cook
COOK ?= cook
WORLD ?= ../level/world.xml

level.pak: $(WORLD)
	$(COOK) $< -o $@ --depfile level.d --cache cook-cache

# cook lists the rooms and textures here.
-include level.d

clean:
	rm -rf level.pak level.d cook-cache

.PHONY: clean
