# make run [PROFILE=gpu] [ARGS="language:=de"]   set up what is missing, then chat
# make test [TESTS="tests/console -x"]           set up, then run the quick tests, or those that are named
# make test-all                                  the slow suites too
# make lint                                      ruff, mypy and the import rules
# make ros [PROFILE=gpu]                         set up with colcon, against the ROS 2 that is sourced
# make ros test                                  the same, then the tests on that ROS 2
# make kinect, make ros kinect                   add the binding for a Kinect v2, once libfreenect2 is installed
# make pins                                      write the versions in .venv to constraints.txt

PYTHON ?= python3
ifneq ($(filter-out cpu gpu,$(PROFILE)),)
$(error PROFILE must be cpu or gpu)
endif

ifeq ($(filter ros,$(MAKECMDGOALS)),)
VENV := .venv
BUILT :=
SOURCED :=
# The ROS wheels must not meet a system ROS that is sourced in this shell.
ifdef ROS_DISTRO
ROS_FOLDERS := $(addsuffix /%,$(subst :, ,$(AMENT_PREFIX_PATH) $(COLCON_PREFIX_PATH)))
export LD_LIBRARY_PATH := $(subst $() ,:,$(filter-out $(ROS_FOLDERS),$(subst :, ,$(LD_LIBRARY_PATH))))
unexport AMENT_PREFIX_PATH CMAKE_PREFIX_PATH COLCON_PREFIX_PATH PYTHONPATH ROS_DISTRO
endif
else
VENV := .venv-ros
BUILT := ros
SOURCED := . install/setup.sh &&
endif
# The wheels set their library path once, and this mark says so. It must not come from another environment.
unexport _ROS_WHEELS_BOOTSTRAP_COMPLETE
# Without its byte code, each node would compile the sources again at every start.
unexport PYTHONDONTWRITEBYTECODE

BIN := $(VENV)/bin
LAUNCH := $(if $(PROFILE),profile:=$(PROFILE)) $(ARGS)
LLAMA_FLAGS := '-DCMAKE_PROJECT_llama.cpp_INCLUDE=$(CURDIR)/packaging/llama-library-only.cmake'
# Standard input and output belong to the chat, so the set-up touches neither.
QUIETLY := </dev/null >&2 PIP_CONSTRAINT=constraints.txt PIP_DISABLE_PIP_VERSION_CHECK=1
PIP := $(QUIETLY) $(BIN)/python -m pip
# Named by content and place, so that the set-up runs again exactly when what it would build has changed.
INPUTS := pyproject.toml constraints.txt $(sort $(wildcard packaging/*.cmake packaging/node-program src/jacky_msgs/*.* src/jacky_msgs/*/*))
MADE := $(VENV)/made-$(firstword $(shell { pwd; cat $(INPUTS); } | cksum))
ENGINES := $(MADE)$(if $(filter gpu,$(PROFILE)),-cuda)

.PHONY: run setup test test-all lint ros kinect pins

run: $(ENGINES)
	@exec $(BIN)/jacky $(LAUNCH)

setup: $(ENGINES)
	@$(BIN)/jacky models fetch $(LAUNCH)

test: TESTS ?= -m "not slow"
test test-all: $(MADE) $(BUILT)
ifdef BUILT
# Jazzy's launch_pytest fails with a newer pytest, so the pins cannot hold here.
	@$(BIN)/python -m pip install --quiet 'pytest<8.4' $$($(BIN)/python packaging/requirements.py dev)
endif
	$(SOURCED) JACKY_HOME=$(VENV)/no-settings $(BIN)/python -m jacky_console models fetch model:=smollm2-135m kinect:=synthetic kokoro
# The guard and the planner learn their examples once on a machine, which takes longer than a test waits for a node.
	$(SOURCED) echo '{"user": "Hi", "reply": "Hi"}' | JACKY_HOME=$(VENV)/no-settings $(BIN)/python -m jacky_console guard check -
# Inside the enclosure from the start: ROS's pytest plugins import rclpy, after which entering would restart pytest.
	$(SOURCED) $(BIN)/python -m jacky_common.isolation.enclosure -m pytest --numprocesses=2 --dist=loadfile --no-loadscope-reorder $(TESTS)

lint: $(MADE)
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports --no-cache

ros: $(ENGINES)
	$(BIN)/python -c 'import colcon_ros' 2>/dev/null || $(BIN)/python -m pip install colcon-common-extensions
	$(BIN)/python -m colcon build --base-paths src sim launch --cmake-args -DBUILD_TESTING=OFF
	$(SOURCED) jacky models fetch $(LAUNCH)
	@echo "Now: source install/setup.bash && ros2 launch jacky_bringup companion.launch.yaml $(strip $(LAUNCH))"

kinect: $(MADE)
	@$(QUIETLY) sh packaging/build-kinect $(BIN)/python

# The pins hold for every build of PyTorch, so they name neither a build nor the CUDA packages.
pins: $(MADE)
	ls $(VENV)/lib/python*/site-packages | sed -nE 's/^([^-]+)-(.+)\.dist-info$$/\L\1==\2/p' | tr _ - \
	  | sed 's/+.*//' | grep -vE '^(jacky|pip|setuptools|triton|onnxruntime-gpu|(nvidia|cuda)-.*)==' | LC_ALL=C sort > constraints.txt

$(MADE):
	@sh packaging/check-machine $(PYTHON) $(if $(filter .venv,$(VENV)),wheels,ros) </dev/null
	@echo "Setting up $(VENV). The first time this compiles llama.cpp and the interfaces, which takes minutes." >&2
	@rm -f $(VENV)/made-*
ifeq ($(VENV),.venv)
	@$(PYTHON) -m venv $(VENV) </dev/null
	@$(QUIETLY) sh packaging/cpu-torch $(BIN)/python
	@CMAKE_ARGS="$(LLAMA_FLAGS) $$CMAKE_ARGS" $(PIP) install --editable '.[dev]'
# The plain paths are enough. The import hook beside them lists today's modules, and would outlive a `git pull`.
	@sed -i '/^import /d' $(VENV)/lib/python*/site-packages/_editable_skbc_jacky.pth
else
	@$(PYTHON) -m venv --system-site-packages $(VENV)
	@$(QUIETLY) sh packaging/cpu-torch $(BIN)/python
# PyTorch would bring the newest setuptools, and colcon asks for an older one.
	@CMAKE_ARGS="$(LLAMA_FLAGS) $$CMAKE_ARGS" $(PIP) install 'setuptools<80' $$($(BIN)/python packaging/requirements.py)
endif
	@touch $@

# pip's cache does not tell a CUDA build from a CPU one, and the two onnxruntime packages share one folder.
# CTranslate2 looks for cuBLAS beside its own library, and not where pip puts it.
$(MADE)-cuda: | $(MADE)
	@sh packaging/check-machine $(PYTHON) cuda
	@CMAKE_ARGS="$(LLAMA_FLAGS) -DGGML_CUDA=on $$CMAKE_ARGS" \
	  $(PIP) install --force-reinstall --no-deps --no-cache-dir --no-binary llama-cpp-python llama-cpp-python
	@$(PIP) uninstall --yes onnxruntime onnxruntime-gpu
	@$(PIP) install $$($(BIN)/python packaging/requirements.py gpu)
	@cd $(VENV)/lib/python*/site-packages/ctranslate2.libs && ln -sf ../nvidia/cublas/lib/libcublas*.so.12 .
	@touch $@
