PYTHON ?= python3
BIN := .venv/bin
# Export needs no GPU. Where pip has no CPU build of this release on disk, it asks PyTorch's index.
TORCH := torch==2.13.0
TORCH_INDEX := https://download.pytorch.org/whl/cpu

.PHONY: demo test bench install shipped no-leak shipped-adapter shipped-claims shipped-knn

demo: install
	$(BIN)/halluc-export --model cmlm
	$(BIN)/halluc-tui examples/article.txt examples/summary.txt

test: install
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	$(BIN)/pytest

bench: install
	$(need_data)
	$(BIN)/pip install --quiet --editable ".[bench]"
	$(BIN)/halluc-export --precision int8 --bundle build/bench/bundle
	for script in one_pass entities interfaces; do \
		HALLUC_BUNDLE=build/bench/bundle $(BIN)/python benchmarks/$$script.py "$(DATA)" || exit; \
	done

install: .venv/.installed

.venv/.installed: pyproject.toml
	$(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet --no-index --no-deps "$(TORCH)+cpu" 2>/dev/null \
		|| $(BIN)/pip install --quiet --no-deps --index-url $(TORCH_INDEX) "$(TORCH)" \
		|| echo "No CPU build of PyTorch was found, so pip will take its usual one."
	$(BIN)/pip install --quiet --editable ".[cpu,export,dev]" "$(TORCH)"
	touch $@

# The files that ship in the package. MODEL_CARD.md beside them says what DATA must hold.
SHIPPED := export/halluc_export/shipped
SCRATCH := build/shipped
need_data = $(if $(DATA),,$(error Name the data folder: make $@ DATA=path/to/data))
SHIPPING = $(BIN)/python -m halluc_export.shipping

shipped: no-leak
	$(MAKE) --old-file=no-leak shipped-adapter
	$(MAKE) --old-file=no-leak shipped-claims
	$(MAKE) --old-file=no-leak shipped-knn

no-leak: install
	$(need_data)
	$(SHIPPING) guard "$(DATA)"

shipped-adapter: no-leak
	$(BIN)/halluc-export --model cmlm --bundle $(SCRATCH) --labels "$(DATA)/xent/train.json" \
		--train "$(DATA)/xsum.jsonl.gz" --train "$(DATA)/cnndm.jsonl.gz" \
		--max-pairs 7000 --max-steps 950
	cp $(SCRATCH)/files-*/trained.safetensors $(SHIPPED)/adapter.safetensors
	# It suits the new adapter, so that an export works until shipped-knn replaces it.
	cp $(SCRATCH)/files-*/knn.safetensors $(SCRATCH)/files-*/claim-knn.safetensors $(SHIPPED)
	rm -r $(SCRATCH)

shipped-claims: no-leak
	$(SHIPPING) claims "$(DATA)" $(SCRATCH).work

shipped-knn: no-leak
	$(BIN)/halluc-export --bundle $(SCRATCH) --claims large
	$(SHIPPING) classifiers "$(DATA)" $(SCRATCH)
	$(BIN)/halluc-export --bundle $(SCRATCH) --claims base
	$(BIN)/python tests/helpers/golden.py $(SCRATCH)
	rm -r $(SCRATCH)
