# C-UCB in Julia, connected to banditcheck's line protocol. It needs no packages.

struct CausalUcb
    guess::Matrix{Float64}
    counts::Vector{Int}
    sums::Vector{Float64}
    log_horizon::Float64
end

function CausalUcb(guess, horizon)
    contexts = size(guess, 2)
    CausalUcb(guess, zeros(Int, contexts), zeros(contexts), log(horizon))
end

function choose(policy)
    n = max.(1, policy.counts)
    argmax(policy.guess * (policy.sums ./ n .+ sqrt.(policy.log_horizon ./ n)))
end

function observe!(policy, context, reward)
    policy.counts[context] += 1
    policy.sums[context] += reward
end

# The adapter. The protocol counts from 0 and Julia from 1.
numbers(line, key) = parse.(Float64, split(match(Regex("\"$key\": ([^\"}]*)"), line)[1],
                                           ['[', ']', ',', ' '], keepempty = false))
whole(line, key) = Int(only(numbers(line, key)))

policy = nothing
for line in eachline(stdin)
    if occursin("\"start\"", line)
        guess = reshape(numbers(line, "marginals"), :, whole(line, "actions"))'
        global policy = CausalUcb(guess, whole(line, "horizon"))
    elseif occursin("\"observe\"", line)
        observe!(policy, whole(line, "context") + 1, only(numbers(line, "reward")))
    end
    println(occursin("\"end\"", line) ? "{}" : "{\"action\": $(choose(policy) - 1)}")
    flush(stdout)
end
