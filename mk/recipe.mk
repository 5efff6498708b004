.PHONY: check-recipe
check-recipe: ## Add six rules and an error to a copy of the sources, as the manual says, and run them everywhere
	@$(INSTALL_PACKAGES) $(BUILD_PACKAGES) python3 git
	@+MAKE='$(SUBMAKE)' tests/recipe/check.sh $(BUILD)/recipe
