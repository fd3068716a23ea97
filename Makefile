# For OpenBench and ShogiBench: make -j EXE=path [EVALFILE=network]. Everyone else runs Cargo.
EXE ?= yomisuji

ifeq ($(OS),Windows_NT)
SUFFIX := .exe
endif

# Make passes EVALFILE on in the environment, where the build of yomisuji-eval reads it. A relative path is
# from PWD, which `make -C` does not change.
export PWD := $(CURDIR)

.PHONY: engine
engine:
	cargo build --release --locked --package yomisuji-cli --target-dir target $(if $(FEATURES),--features "$(FEATURES)")
	cp target/release/yomisuji$(SUFFIX) "$(EXE)$(if $(filter %.exe,$(EXE)),,$(SUFFIX))"
