# Targets: all, test, test-sdk, test-spark, test-threads, test-scalar, test-clang, test-neon, sanitize,
# coverage, fuzz, lint, bench, bench-page, library, install, uninstall, dist, deb, clean.

PREFIX ?= /usr/local
BINDIR ?= $(PREFIX)/bin
LIBDIR ?= $(PREFIX)/lib
INCLUDEDIR ?= $(PREFIX)/include
DOCDIR ?= $(PREFIX)/share/doc/acltools
MANDIR ?= $(PREFIX)/share/man
BASHDIR ?= $(PREFIX)/share/bash-completion/completions
ZSHDIR ?= $(PREFIX)/share/zsh/site-functions

# Small structs that are written a field at a time stall when they are read back as one vector.
CFLAGS ?= -O2 -g -flto=auto -fno-tree-slp-vectorize
XML_HEADERS := $(patsubst -I%,-isystem %,$(shell xml2-config --cflags))
LANGUAGE = -std=c11 -D_GNU_SOURCE -Ilib -Wall -Wextra -Wconversion -Wshadow $(XML_HEADERS)
LIBRARIES = -lxml2 -lyaml -lz -lpcre2-8 -lm -pthread
ORACLES = -ljansson
SANITIZE = -O1 -g1 -fno-omit-frame-pointer -fsanitize=address,undefined -fno-sanitize-recover=all

# Where objects and tools go. `make sanitize` moves both.
BUILD = build
BIN = bin

BUNDLED = $(filter-out %~,$(sort $(wildcard lib/bundled/*/*.*)))
OBJECTS = $(patsubst %.c,$(BUILD)/%.o,$(wildcard lib/*/*.c)) $(BUILD)/bundled_files.o
LIBRARY = $(BUILD)/libacltools.a
TOOL_NAMES = $(patsubst bin/%.c,%,$(wildcard bin/*.c))
TOOLS = $(TOOL_NAMES:%=$(BIN)/%)
COMMANDS = $(TOOL_NAMES) acl-spark
TEST_PROGRAMS = $(patsubst %.c,$(BUILD)/%,$(wildcard tests/unit/*.c tests/tools/*.c))
BENCH_PROGRAMS = $(patsubst %.c,$(BUILD)/%,$(wildcard scripts/bench/*.c))
PAGES = $(wildcard man/*.[1-9])

COMPILE = $(CC) $(LANGUAGE) $(CPPFLAGS) $(CFLAGS) -MMD -MP -c -o $@ $<
LINK = $(CC) $(CFLAGS) $(LDFLAGS) -o $@ $(filter %.o,$^) $(filter %.a,$^) $(LIBRARIES) $(LDLIBS)

.PHONY: all test test-sdk test-spark test-threads sanitize coverage bench bench-page install uninstall clean
.PHONY: fuzz lint lint-format lint-shell lint-python lint-man
.PHONY: test-scalar test-clang test-neon library dist deb
.DELETE_ON_ERROR:
.SUFFIXES:

all: $(LIBRARY) $(COMMANDS:%=$(BIN)/%)

$(BUILD)/%.o: %.c Makefile
	@mkdir -p $(@D)
	$(COMPILE)

# The folders are prerequisites so that a file that goes is noticed.
$(BUILD)/bundled_files.c: lib/bundled/embed.sh $(BUNDLED) lib/bundled $(dir $(BUNDLED))
	@mkdir -p $(@D)
	sh lib/bundled/embed.sh $(BUNDLED) >$@

$(BUILD)/bundled_files.o: $(BUILD)/bundled_files.c Makefile
	$(COMPILE)

$(LIBRARY): $(OBJECTS) $(wildcard lib/*/)
	$(RM) $@
	$(AR) rcs $@ $(OBJECTS)

$(TOOLS): $(BIN)/%: $(BUILD)/bin/%.o $(LIBRARY)
	$(LINK)

$(BIN)/acl-spark: scripts/acl-spark
	install -D -m 755 $< $@

$(TEST_PROGRAMS): %: %.o $(LIBRARY)
	$(LINK) $(ORACLES)

$(BUILD)/tests/tools/monitor-oracle: $(patsubst %.c,$(BUILD)/%.o,$(wildcard tests/tools/oracle/*.c))
$(BUILD)/tests/tools/why-oracle: $(patsubst %.c,$(BUILD)/%.o,$(wildcard tests/tools/proofs/*.c))

# The fuzz harness calls the tools' own main(), each under another name.
MAINS = $(patsubst %,$(BUILD)/tests/fuzz/mains/%.o,$(filter-out acl-tap,$(TOOL_NAMES)))
REPLAY = $(BUILD)/tests/fuzz/replay

$(MAINS): $(BUILD)/tests/fuzz/mains/%.o: bin/%.c Makefile
	@mkdir -p $(@D)
	$(COMPILE) -Dmain=main_$(subst -,_,$*)

$(REPLAY): $(REPLAY).o $(BUILD)/tests/fuzz/harness.o $(MAINS) $(LIBRARY)
	$(LINK)

$(BUILD)/fuzzer: $(BUILD)/tests/fuzz/harness.o $(MAINS) $(LIBRARY)
	$(LINK) -fsanitize=fuzzer

$(BENCH_PROGRAMS): %: %.o
	$(LINK)

-include $(wildcard $(BUILD)/*.d $(addprefix $(BUILD)/,bin/*.d lib/*/*.d tests/*/*.d tests/*/*/*.d))

# TESTS picks some: make test TESTS='tests/cat.bats tests/unit/base.c'
test: all $(TEST_PROGRAMS) $(BENCH_PROGRAMS) $(if $(SANITIZED),$(REPLAY))
	@TEST_BUILD=$(abspath $(BUILD)) TEST_BIN=$(abspath $(BIN)) tests/run $(TESTS)

# It needs node, npm and the network, so .ci/run leaves it out.
test-sdk: build/sdk/installed
	@cp tests/sdk/client.mjs build/sdk
	@SDK=$(abspath build/sdk) $(MAKE) --no-print-directory test TESTS=tests/sdk/sdk.bats

build/sdk/installed: Makefile
	npm install --prefix $(@D) --ignore-scripts --no-audit --no-fund --save-exact \
	    @modelcontextprotocol/sdk@1.32.3 @modelcontextprotocol/server-everything@2026.8.31
	@touch $@

# It needs Java and a minute, so .ci/run leaves it out. SPARK_ENV may name a folder that has both
# bin/java and a bin/python3 with pyspark.
SPARK_ENV ?= build/spark
test-spark: $(SPARK_ENV)/bin/spark-class
	@SPARK_ENV=$(abspath $(SPARK_ENV)) $(MAKE) --no-print-directory test TESTS=tests/spark/spark.bats

build/spark/bin/spark-class:
	micromamba create -qy -p $(abspath build/spark) -c conda-forge pyspark=4 openjdk=17

# Only the reader has threads, so one small tool is all that ThreadSanitizer needs.
test-threads:
	@$(MAKE) --no-print-directory build/threads/tests/tools/read-fields \
	    BUILD=build/threads CFLAGS='-O0 -g -fsanitize=thread'
	@TEST_BUILD=$(abspath build/threads) tests/run tests/threads.bats

# As on a processor that has neither SSE2 nor NEON, where char is often unsigned too.
test-scalar:
	@$(MAKE) --no-print-directory test BUILD=build/scalar BIN=build/scalar/bin \
	    CPPFLAGS='$(CPPFLAGS) -U__SSE2__ -U__ARM_NEON -funsigned-char'

test-clang:
	@$(MAKE) --no-print-directory test BUILD=build/clang BIN=build/clang/bin CC=clang

# All the vector code is in base/, whose tests need no other library for Arm.
NEON_TESTS = $(addprefix build/neon/tests/unit/,scan date base_text)
test-neon:
	@$(MAKE) --no-print-directory $(NEON_TESTS) BUILD=build/neon \
	    OBJECTS='$(patsubst %.c,build/neon/%.o,$(wildcard lib/base/*.c))' \
	    CC=aarch64-linux-gnu-gcc AR=aarch64-linux-gnu-ar LDFLAGS=-static LIBRARIES=-lm ORACLES=
	for test in $(NEON_TESTS); do qemu-aarch64 $$test || exit; done

sanitize:
	@SANITIZED=1 $(MAKE) --no-print-directory test \
	    BUILD=build/sanitize BIN=build/sanitize/bin CFLAGS='$(SANITIZE)'

# TESTS picks some here too. The figures are printed even if a test fails. As the sanitizers do,
# counting upsets the tests that cap time or inject faults, so those are skipped.
coverage:
	@$(RM) build/coverage/lib/*/*.gcda
	@SANITIZED=1 GCOV_ERROR_FILE=/dev/null $(MAKE) --no-print-directory test \
	    BUILD=build/coverage BIN=build/coverage/bin \
	    CFLAGS='-O1 -g --coverage -fprofile-update=atomic'; \
	    status=$$?; scripts/coverage build/coverage && exit $$status

# It needs clang and libclang-rt-dev. SECONDS is for each target: make fuzz TARGETS='json csv' SECONDS=60
SECONDS = 600
# Clang counts NULL + 0, which is where an empty array ends, as an overflow.
FUZZ = $(SANITIZE) -gline-tables-only -fsanitize=fuzzer-no-link -fno-sanitize=pointer-overflow
fuzz: all
	@$(MAKE) --no-print-directory build/fuzz/fuzzer BUILD=build/fuzz CC=clang \
	    CFLAGS='$(FUZZ)' CPPFLAGS='-D__SANITIZE_ADDRESS__ -DFUZZING'
	@tests/fuzz/run build/fuzz/fuzzer $(SECONDS) $(TARGETS)

# CELLS picks some: make bench CELLS='acl-cat.*CSV|start-up'
bench: all $(BENCH_PROGRAMS)
	@scripts/bench/run '$(CELLS)'

bench-page: all $(BENCH_PROGRAMS)
	sed '/^## Figures/,$$d' scripts/bench/README.md >$(BUILD)/bench.md
	scripts/bench/run >>$(BUILD)/bench.md
	cp $(BUILD)/bench.md scripts/bench/README.md

C_FILES = $(shell find bin lib man tests scripts -name '*.[ch]')
SHELL_FILES = .ci/run $(shell grep -rlE '^.(!.*(sh|bats)$$| shellcheck shell=)' lib man scripts tests) \
    $(wildcard tests/*.bats tests/*/*.bats)
PYTHON_FILES = $(sort $(shell grep -rlE '^.!.*python3?$$' scripts tests; find scripts tests -name '*.py'))

# Debian has no ruff. RUFF may name one that you have.
RUFF ?= build/ruff/bin/ruff

lint: lint-format lint-shell lint-python lint-man $(patsubst %.c,build/tidy/%,$(filter %.c,$(C_FILES)))

lint-format:
	@clang-format --dry-run --Werror $(C_FILES)

lint-shell:
	shellcheck $(sort $(SHELL_FILES))

lint-python: $(filter build/%,$(RUFF))
	$(RUFF) check --no-cache $(PYTHON_FILES)
	$(RUFF) format --no-cache --check $(PYTHON_FILES)
	mypy --strict --ignore-missing-imports --cache-dir build/mypy $(filter scripts/%,$(PYTHON_FILES))

build/ruff/bin/ruff:
	@command -v micromamba >/dev/null || \
	    { echo 'Install micromamba, or install ruff and set RUFF=ruff.' >&2; exit 2; }
	micromamba create -qy -p $(abspath build/ruff) -c conda-forge ruff=0.16

# Pages of other packages may not be installed.
lint-man:
	@command -v mandoc >/dev/null
	cd man && ! mandoc -Tlint $(notdir $(PAGES)) | grep -vP 'manual not found: Xr (?!acl)'

build/tidy/%: %.c .clang-tidy $(filter %.h,$(C_FILES))
	@echo clang-tidy $<
	@clang-tidy --quiet $< -- $(LANGUAGE) -fno-caret-diagnostics
	@mkdir -p $(@D) && touch $@

VERSION = $(shell sed -n 's/^.define VERSION "\(.*\)"/\1/p' lib/cli/*.[ch])

# Only the compiler that wrote objects for LTO can read them, so others get a library without.
PLAIN_BUILD = $(BUILD)$(if $(filter -flto%,$(CFLAGS)),/plain)
library: $(LIBRARY)
	@$(MAKE) --no-print-directory $(PLAIN_BUILD)/libacltools.a BUILD=$(PLAIN_BUILD) \
	    CFLAGS='$(filter-out -flto%,$(CFLAGS))'

INSTALLED_PAGE = "$(DESTDIR)$(MANDIR)/man$${page\#\#*.}/$${page\#man/}"
INSTALLED_COMPLETIONS = $(COMMANDS:%="$(DESTDIR)$(BASHDIR)/%") "$(DESTDIR)$(ZSHDIR)/_acltools"
INSTALLED_LIBRARY = "$(DESTDIR)$(LIBDIR)/libacltools.a"
INSTALLED_PKG_CONFIG = "$(DESTDIR)$(LIBDIR)/pkgconfig/acltools.pc"
INSTALLED_HEADERS = "$(DESTDIR)$(INCLUDEDIR)/acltools"
INSTALLED_EXAMPLES = "$(DESTDIR)$(DOCDIR)/examples"

install: all library
	install -d "$(DESTDIR)$(BINDIR)" $(INSTALLED_EXAMPLES)
	install -m 755 $(COMMANDS:%=$(BIN)/%) "$(DESTDIR)$(BINDIR)"
	for page in $(PAGES); do install -D -m 644 $$page $(INSTALLED_PAGE) || exit; done
	for file in $(INSTALLED_COMPLETIONS); do \
	    install -D -m 644 scripts/completion/acltools "$$file" || exit; done
	cp -R man/examples/. $(INSTALLED_EXAMPLES)
	chmod -R u=rwX,go=rX $(INSTALLED_EXAMPLES)
	install -D -m 644 $(PLAIN_BUILD)/libacltools.a $(INSTALLED_LIBRARY)
	for folder in lib/*/; do \
	    install -D -m 644 -t $(INSTALLED_HEADERS)/$${folder#lib/} $$folder*.h || exit; done
	printf '%s\n' 'libdir=$(LIBDIR)' 'includedir=$(INCLUDEDIR)' '' 'Name: acltools' \
	    'Description: Check logs against rules and protocols' 'Version: $(VERSION)' \
	    'Cflags: -I"$${includedir}/acltools"' 'Libs: -L"$${libdir}" -lacltools $(LIBRARIES)' | \
	    install -D -m 644 /dev/stdin $(INSTALLED_PKG_CONFIG)

uninstall:
	$(RM) $(COMMANDS:%="$(DESTDIR)$(BINDIR)/%") $(INSTALLED_COMPLETIONS)
	for page in $(PAGES); do $(RM) $(INSTALLED_PAGE); done
	$(RM) $(INSTALLED_LIBRARY) $(INSTALLED_PKG_CONFIG)
	$(RM) -r $(INSTALLED_HEADERS) $(INSTALLED_EXAMPLES)

# Of the last commit. Without .git here, git would archive any repository above this folder.
dist: .git
	@mkdir -p $(BUILD)
	git archive --prefix=acltools-$(VERSION)/ -o $(BUILD)/acltools-$(VERSION).tar.gz HEAD

deb: all library
	+scripts/deb $(VERSION) $(BUILD)

clean:
	$(RM) -r build $(COMMANDS:%=$(BIN)/%)
