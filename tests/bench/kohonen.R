# Prints the CPU seconds that R's kohonen takes to learn a map. Usage: kohonen.R CSV SIDE EPOCHS
arguments <- commandArgs(trailingOnly = TRUE)
rows <- scale(as.matrix(read.csv(arguments[1])))
side <- as.integer(arguments[2])
grid <- kohonen::somgrid(side, side)
spent <- system.time(kohonen::som(rows, grid, rlen = as.integer(arguments[3]), keep.data = FALSE))
cat(spent[["user.self"]] + spent[["sys.self"]], "\n")
